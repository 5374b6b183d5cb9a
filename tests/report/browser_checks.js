// Uses the HTML report as a reader would. browser_test.cpp adds this to the page and reads the verdict.

const all = selector => [...document.querySelectorAll(selector)];
const textOf = selector => document.querySelector(selector).textContent;

/** @param {string} what @param {*} found @param {*} wanted */
function expect(what, found, wanted) {
  if (found !== wanted) throw new Error(`${what}: expected ${wanted}, found ${found}`);
}

/** @param {string} selector @param {string} value @param {string} event */
function enter(selector, value, event = 'input') {
  const control = document.querySelector(selector);
  control.value = value;
  control.dispatchEvent(new Event(event));
}

function checkSummaryAndFilters() {
  expect('summary', textOf('#summary'), 'Checked 20 classes for Java 17: 9999 errors and 1 warning.');
  expect('cards at first', all('details').length, 100);
  all('#more')[0].click();
  expect('cards after more', all('details').length, 200);
  expect('largest cause', textOf('#causes button'), 'operand-type999');
  expect('largest jar', textOf('#containers button'), 'part1.jar1429');
  all('#causes button')[0].click();
  expect('one cause', textOf('#count').split(' ')[0], '999');
  all('#containers button').find(button => button.title === 'lib/part2.jar').click();
  expect('one cause in one jar', textOf('#count').split(' ')[0], '143');
  all('#clear')[0].click();
  enter('#filter', 'APP.User42.class  NoClassDef');
  expect('filtered', textOf('#count'), '1 of 10000 findings');
  expect('bare instruction', textOf('.fault'), '3new org.lib4.Type0');
  all('#clear')[0].click();
}

function checkHostileNames() {
  enter('#severity', 'warning', 'change');
  expect('warnings', all('details').length, 1);
  const hostile = '<\/script><\!--<script><img src=x onerror=alert(1)>&amp;{{data}}\\u001b\\xff';
  for (const place of ['summary', '.place', '.fault', '.related', '.body p', '#causes'])
    expect(`text in ${place}`, textOf(place).replaceAll('<.', '</').includes(hostile), true);
  expect('injected elements', all('img').length, 0);
  all('#clear')[0].click();
}

function checkLongMethod() {
  enter('#filter', 'Long.class');
  expect('rows near the fault', all('.listing tr').length, 402);
  const view = all('.listing')[0].getBoundingClientRect(), fault = all('.fault')[0].getBoundingClientRect();
  expect('fault in view', fault.top > view.top && fault.bottom < view.bottom, true);
  all('.action')[0].click();
  expect('all rows', all('.listing tr').length, 30001);
  expect('all branches', all('.listing path').length, 3000);
}

function checkListing() {
  enter('#filter', 'operand-type part');
  expect('wrong value', textOf('.fault mark'), 'Object');
  expect('related place', textOf('.related .label'), 'jumps here with `Integer`');
  expect('branches', all('.listing path').length, 2);
  const arrow = all('path.involved')[0].getBoundingClientRect();
  const isLevelWith = (y, row) => y > row.getBoundingClientRect().top && y < row.getBoundingClientRect().bottom;
  expect('arrow starts at the jump', isLevelWith(arrow.top, all('.related')[0]), true);
  expect('arrow ends at the fault', isLevelWith(arrow.bottom, all('.fault')[0]), true);
}

function largeReport() {
  checkSummaryAndFilters();
  checkHostileNames();
  checkLongMethod();
  checkListing();
  expect('other files fetched', performance.getEntriesByType('resource').length, 0);
}

function emptyReport() {
  expect('count', textOf('#count'), 'No findings.');
  expect('more button hidden', all('#more')[0].hidden, true);
}

/** @param {function(): void} checks */
function run(checks) {
  try {
    checks();
    document.body.dataset.verdict = 'passed';
  } catch (error) {
    document.body.dataset.verdict = error.message;
  }
}
