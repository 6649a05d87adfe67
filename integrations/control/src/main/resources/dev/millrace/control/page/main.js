// Chooses the view from the address, refreshes it, and says when its figures are stale.
import { call, poolPath } from './api.js';
import { forgetDiagnosis, showDetail } from './detail.js';
import { byId, setText } from './dom.js';
import { onChange } from './limits.js';
import { showOverview } from './overview.js';

const PERIOD_MILLIS = 1000;
const STALE_MILLIS = 5000;
let lastAnswer;
let latestTicket = 0;
let latestRefresh;

function chosenPool() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return '';
  }
}

function warn(text) {
  setText(byId('stale'), text);
  byId('stale').hidden = !text;
  document.body.classList.toggle('stale', Boolean(text));
}

function showTotals({ pools, time }) {
  const troubled = pools.filter((pool) => pool.alarms.length).length;
  setText(byId('totals'), `${pools.length} ${pools.length === 1 ? 'pool' : 'pools'}, ${troubled || 'none'} in trouble`);
  document.title = `${troubled ? `(${troubled}) ` : ''}Millrace`;
  const unread = pools.filter((pool) => Date.parse(time) - Date.parse(pool.readAt) > STALE_MILLIS);
  warn(unread.length ? `The figures of ${unread.length} of the pools are stale: the application cannot read them.` : '');
}

// It resolves once the page is drawn. If a later refresh has begun, that one draws it.
function refresh() {
  latestRefresh = fetchAndDraw(++latestTicket);
  return latestRefresh;
}

async function fetchAndDraw(ticket) {
  const name = chosenPool();
  try {
    const [all, more] = await Promise.all([call('pools'), call(name ? poolPath(name) : 'changes')]);
    if (ticket !== latestTicket) return latestRefresh;
    lastAnswer = new Date();
    showTotals(all);
    if (name) showDetail(more, all.writable);
    else showOverview(all, more.changes);
  } catch (error) {
    if (ticket !== latestTicket) return latestRefresh;
    const since = lastAnswer ? ` since ${lastAnswer.toLocaleTimeString()}` : '';
    warn(`These figures are stale. ${error.status ? error.message : `The application has not answered${since}.`} The page keeps trying.`);
  }
}

function showView() {
  const name = chosenPool();
  byId('overview').hidden = Boolean(name);
  byId('detail').hidden = !name;
  setText(byId('name'), name);
  forgetDiagnosis();
  return byId(name ? 'name' : 'overview-title');
}

async function keepRefreshing() {
  if (!document.hidden || !lastAnswer) await refresh();
  setTimeout(keepRefreshing, PERIOD_MILLIS);
}

addEventListener('hashchange', () => {
  showView().focus();
  refresh();
});
onChange(refresh);
showView();
keepRefreshing();
