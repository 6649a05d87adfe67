// Chooses the view from the address, refreshes it, and says when its figures are stale.
import { clearDetail, showDetail } from './detail.js';
import { byId, setText } from './dom.js';
import { onChange } from './limits.js';
import { showOverview } from './overview.js';
import { ask, openPool, openView, pause, poolPath } from './view.js';

const PERIOD_MILLIS = 1000;
const STALE_MILLIS = 5000;
let lastAnswer;
let silent = false;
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

function warnOfFailure(reason) {
  const showsFigures = openPool() ? !byId('pool').hidden : byId('pools').tBodies[0].rows.length;
  warn(`${showsFigures ? 'These figures are stale. ' : ''}${reason} The page keeps trying.`);
}

const silence = () => `The application has not answered${lastAnswer ? ` since ${lastAnswer.toLocaleTimeString()}` : ''}.`;

function showTotals({ pools, time }) {
  const troubled = pools.filter((pool) => pool.alarms.length || pool.stats.shedding).length;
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
  const name = openPool();
  try {
    const [all, more] = await Promise.all([ask('pools'), ask(name ? poolPath() : 'changes')]);
    if (ticket !== latestTicket) return latestRefresh;
    lastAnswer = new Date();
    silent = false;
    showTotals(all);
    if (name) showDetail(more, all.writable);
    else showOverview(all, more.changes);
  } catch (error) {
    if (ticket !== latestTicket) return latestRefresh;
    silent = !error.status;
    warnOfFailure(silent ? silence() : error.message);
  }
}

// The loop ends with its view.
async function keepRefreshing() {
  await refresh();
  for (;;) {
    await pause(PERIOD_MILLIS);
    if (!document.hidden || !lastAnswer) await refresh();
  }
}

function showView() {
  const name = chosenPool();
  openView(name);
  clearDetail();
  byId('overview').hidden = Boolean(name);
  byId('detail').hidden = !name;
  setText(byId('name'), name);
  // Any other warning was about the last view.
  if (silent) warnOfFailure(silence());
  else warn('');
  keepRefreshing();
  return byId(name ? 'name' : 'overview-title');
}

addEventListener('hashchange', () => showView().focus());
onChange(refresh);
showView();
