'use strict';
// A method's listing, with its branches drawn beside it. Names enter the page only as text nodes.

/** @typedef {[number, number, ?number[], ?number, number[]]} Instruction Offset, text, stack, line, targets. */
/** @typedef {{from: number, to: number, involved: boolean, lane?: number}} Branch Between two rows. */

const data = JSON.parse(document.getElementById('data').textContent);
const ROW_HEIGHT = 20, LANE_WIDTH = 7, MOST_LANES = 14, ROWS_AROUND_FAULT = 200;

/** @param {number} id @returns {string} */
const text = id => data.strings[id];

/** @param {string} tag @param {string} className @param {...(Node|string)} children @returns {HTMLElement} */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} tag @param {Object<string, string|number>} attributes @returns {SVGElement} */
function shape(tag, attributes) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** Short branches get the inner lanes, so that few lines cross. @param {Branch[]} branches @param {number} rows */
function assignLanes(branches, rows) {
  const taken = Array.from({length: MOST_LANES}, () => new Uint8Array(rows + 2));
  branches.sort((a, b) => Math.abs(a.to - a.from) - Math.abs(b.to - b.from));
  for (const branch of branches) {
    const start = Math.min(branch.from, branch.to) + 1, end = Math.max(branch.from, branch.to) + 2;
    const free = taken.findIndex(lane => !lane.subarray(start, end).includes(1));
    branch.lane = free < 0 ? MOST_LANES - 1 : free;
    taken[branch.lane].fill(1, start, end);
  }
}

/** An end outside the rows from `first` to `end` lies just beyond them.
 * @param {Instruction[]} listing @param {number} first @param {number} end @param {object} finding
 * @returns {Branch[]} */
function branchesOf(listing, first, end, finding) {
  const indexAt = new Map(listing.map(([offset], index) => [offset, index]));
  const related = new Set(finding.related.map(([offset]) => offset));
  const row = index => Math.min(Math.max(index, first - 1), end) - first;
  const isShown = index => index >= first && index < end;
  return listing.flatMap(([offset, , , , targets], index) => [...new Set(targets)]
      .filter(target => indexAt.has(target) && (isShown(index) || isShown(indexAt.get(target))))
      .map(target => ({
        from: row(index),
        to: row(indexAt.get(target)),
        involved: offset === finding.offset || (target === finding.offset && related.has(offset)),
      })));
}

/** @param {Branch[]} branches @param {number} rows @returns {SVGElement} */
function drawBranches(branches, rows) {
  assignLanes(branches, rows);
  const width = 12 + LANE_WIDTH * branches.reduce((lanes, branch) => Math.max(lanes, branch.lane + 1), 0);
  const drawing = shape('svg', {width, height: (rows + 1) * ROW_HEIGHT, 'aria-hidden': 'true'});
  const middle = row => (row + 1.5) * ROW_HEIGHT + 0.5; // The heading is one row.
  for (const {from, to, lane, involved} of branches.sort((a, b) => a.involved - b.involved)) {
    const x = width - 10.5 - lane * LANE_WIDTH;
    const head = to >= 0 && to < rows ? `H${width - 1}m-5 -3l5 3l-5 3` : '';
    const tail = from >= 0 && from < rows ? `M${width - 1} ${middle(from) + 3}H${x}` : `M${x} ${middle(from)}`;
    drawing.append(shape('path', {d: `${tail}V${middle(to) - 2}${head}`, class: involved ? 'involved' : ''}));
  }
  return drawing;
}

/** @param {Instruction} instruction @param {object} finding @returns {HTMLElement} */
function instructionRow([offset, instruction, stack, line], finding) {
  const isFault = offset === finding.offset;
  const labels = finding.related.filter(([at]) => at === offset).map(([, label]) => text(label));
  const state = element('td', '');
  if (stack) {
    state.append('[');
    stack.forEach((value, index) => state.append(
        index ? ', ' : '', isFault && index === finding.wrongValue ? element('mark', '', text(value)) : text(value)));
    state.append(']');
  }
  if (isFault && text(finding.mismatch)) state.append(element('span', 'label error', text(finding.mismatch)));
  if (labels.length) state.append(element('span', 'label note', labels.join('; ')));
  const code = element('td', '', text(instruction));
  code.title = text(instruction);
  return element('tr', isFault ? 'fault' : labels.length ? 'related' : '',
                 element('td', '', `${line ?? ''}`), element('td', '', `${offset}`), code, state);
}

/** Fills `holder`, which is on the page, with the instructions within `reach` of the fault.
 * @param {HTMLElement} holder @param {object} finding @param {number} reach */
function showListing(holder, finding, reach = ROWS_AROUND_FAULT) {
  const listing = data.listings[finding.listing] ?? [[finding.offset, finding.instruction, null, null, []]];
  const fault = Math.max(0, listing.findIndex(([offset]) => offset === finding.offset));
  const first = Math.max(0, fault - reach), end = Math.min(listing.length, fault + reach + 1);
  const headings = ['line', 'offset', 'instruction', 'stack before'].map(name => element('th', '', name));
  const table = element('table', '', element('tr', '', ...headings));
  for (const instruction of listing.slice(first, end)) table.append(instructionRow(instruction, finding));
  const view = element('div', 'listing', drawBranches(branchesOf(listing, first, end, finding), end - first), table);
  holder.replaceChildren(view);
  view.scrollTop = (fault - first + 1) * ROW_HEIGHT - view.clientHeight / 2;
  if (end - first < listing.length) {
    const whole = element('button', 'action', `Show all ${listing.length} instructions`);
    whole.onclick = () => showListing(holder, finding, Infinity);
    holder.append(whole);
  }
}
