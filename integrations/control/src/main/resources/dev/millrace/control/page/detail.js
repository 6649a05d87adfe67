// One pool: its alarms, diagnosis, charts, limits and tasks.
import { call, poolPath } from './api.js';
import { showCharts } from './charts.js';
import { byId, element, millis, setItems, setText, timeOf, words } from './dom.js';
import { showLimits } from './limits.js';

// A diagnosis pauses the JVM for a moment, so it is renewed only when the alarms change, or on request.
let diagnosed = {};

function stacksOf({ threads, stack, lockOwner, lockOwnerStack }) {
  const frames = (list) => list.map((frame) => `\n    at ${frame}`).join('');
  return `\n\n${threads.join(', ')}${frames(stack)}${lockOwner ? `\n  The owner, ${lockOwner}${frames(lockOwnerStack)}` : ''}`;
}

function showDiagnosis(verdict, summary = '', advice = '', evidence = '') {
  Object.entries({ verdict, summary, advice, evidence }).forEach(([id, text]) => setText(byId(id), text));
}

async function diagnose(name) {
  try {
    const found = await call(`${poolPath(name)}/diagnosis`);
    if (diagnosed.name !== name) return;
    const verdict = `${words(found.verdict)}, at ${new Date().toLocaleTimeString()}.`;
    showDiagnosis(verdict, found.summary, found.advice, found.text + found.workers.map(stacksOf).join(''));
  } catch {
    diagnosed = {}; // The next refresh tries again.
  }
}

export function showDetail(pool, writable) {
  setText(byId('about'), [`${pool.kind}.`, ...pool.unavailable].join(' '));
  setItems(byId('alarms'), pool.alarms, ({ kind, message }) => element('li', {}, `${words(kind)}: ${message}`));
  showCharts(pool.series);
  showLimits(pool, writable);
  setItems(byId('events'), pool.events, ({ time, alarm, message }) =>
    element('li', {}, timeOf(time), `${words(alarm)}: ${message}`), 'None yet.');

  byId('running-section').hidden = byId('diagnosis-section').hidden = !pool.running;
  setItems(byId('running').tBodies[0], pool.running ?? [], (task) =>
    element('tr', {}, ...[task.label, task.thread, millis(task.waitedMillis), millis(task.ranForMillis)].map((text) => element('td', {}, text))));

  const kinds = pool.alarms.map((alarm) => alarm.kind).join();
  if (pool.running && (diagnosed.name !== pool.name || diagnosed.kinds !== kinds)) {
    if (diagnosed.name !== pool.name) showDiagnosis('Watching the pool…');
    diagnosed = { name: pool.name, kinds };
    diagnose(pool.name);
  }
}

export function forgetDiagnosis() {
  diagnosed = {};
}

byId('diagnose').addEventListener('click', () => diagnosed.name && diagnose(diagnosed.name));
