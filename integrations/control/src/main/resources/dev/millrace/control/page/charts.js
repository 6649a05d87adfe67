// The charts of one pool's last minutes.
import uPlot from './uPlot.esm.js';
import { byId, count, element } from './dom.js';

const HEIGHT = 130;
const CHARTS = [
  { title: 'Threads', lines: { activeThreads: 'Busy', threads: 'All' } },
  { title: 'Queue', lines: { queueDepth: 'Tasks' } },
  { title: 'Throughput', lines: { completedPerSecond: 'Ended a second' } },
  { title: 'Waits in ms', lines: { oldestWaitMillis: 'Oldest', waitP99Millis: 'p99' } },
  { title: 'Rejections', lines: { rejectedPerSecond: 'A second' } },
];

const colour = (name) => () => getComputedStyle(document.documentElement).getPropertyValue(name);
const axis = { stroke: colour('--quiet'), grid: { stroke: colour('--line'), width: 1 }, ticks: { show: false } };
const clock = (seconds) => new Date(seconds * 1000).toLocaleTimeString('en-GB');

function newChart({ title, lines }) {
  const box = element('div');
  const missing = element('p', { className: 'quiet', hidden: true }, 'This pool does not report it.');
  byId('charts').append(element('figure', {}, element('figcaption', {}, title), box, missing));
  const series = Object.values(lines).map((label, i) => ({
    label,
    stroke: colour(i ? '--second' : '--first'),
    dash: i ? [5, 4] : [],
    width: 2,
    points: { show: false },
    // Away from the pointer, the legend shows the latest value.
    value: (plot, value, line, index) => count(index == null ? plot.data[line].at(-1) : value),
  }));
  const plot = new uPlot({
    width: 300,
    height: HEIGHT,
    cursor: { drag: { x: false }, y: false },
    scales: { y: { range: (_, min, max) => [0, Math.max(1, max * 1.1)] } },
    axes: [{ ...axis, size: 24, space: 80, incrs: [1, 2, 5, 10, 15, 30, 60, 120], values: (_, ticks) => ticks.map(clock) }, { ...axis, size: 54 }],
    series: [{ label: 'At', value: (_, seconds) => (seconds == null ? 'now' : clock(seconds)) }, ...series],
  }, [[], ...series.map(() => [])], box);
  new ResizeObserver(() => box.clientWidth && plot.setSize({ width: box.clientWidth, height: HEIGHT })).observe(box);
  return { keys: Object.keys(lines), plot, box, missing };
}

const charts = CHARTS.map(newChart);

export function showCharts(series) {
  for (const { keys, plot, box, missing } of charts) {
    const known = keys.every((key) => key in series);
    box.hidden = !known;
    missing.hidden = known;
    if (known) plot.setData([series.time, ...keys.map((key) => series[key])]);
  }
}
