// The summary, the filters and the list of findings. Only what is on view is ever put on the page.

const PAGE_SIZE = 100, MOST_FACET_ROWS = 300;
const byId = id => document.getElementById(id);
const findings = data.causes.flatMap(cause => cause.findings.map(finding => Object.assign(finding, {cause})));
/** What the reader has picked in the summary: a cause, and the string id of a jar or folder. */
const picked = {cause: null, container: null};
let matching = [];

/** Sets what stands in backquotes as code. @param {number} id @returns {(Node|string)[]} */
function prose(id) {
  return text(id).split(/`([^`]*)`/).map((part, index) => index % 2 ? element('code', '', part) : part);
}

/** @param {HTMLDetailsElement} card @param {object} finding */
function fillCard(card, finding) {
  const remark = (label, id) => element('p', '', element('b', '', `${label}: `), ...prose(id));
  const listing = element('div', '');
  const body = element('div', 'body', listing);
  card.append(body);
  if ('listing' in finding || 'offset' in finding) showListing(listing, finding);
  if (text(finding.mismatch) && !listing.querySelector('.fault')) body.append(remark('note', finding.mismatch));
  for (const [offset, label] of finding.related) body.append(remark(`at offset ${offset}`, label));
  for (const note of finding.notes) body.append(remark('note', note));
  if (text(finding.help)) body.append(remark('help', finding.help));
  body.append(element('p', 'thrown', 'More: ', element('code', '', `classlint explain ${text(finding.rule)}`)));
}

/** @param {object} finding @returns {HTMLDetailsElement} */
function findingCard(finding) {
  const severity = text(finding.cause.severity);
  const heading = element('summary', '', element('b', severity, `${severity}[${text(finding.rule)}] `),
                          ...prose(finding.message),
                          element('span', 'thrown', text(finding.error) && ` (${text(finding.error)})`),
                          element('span', 'place', text(finding.place)));
  const card = element('details', '', heading);
  heading.addEventListener('click', event => {
    event.preventDefault(); // The card must be open before its listing can be scrolled to the fault.
    card.open = true;
    fillCard(card, finding);
  }, {once: true});
  return card;
}

function showMoreFindings() {
  const list = byId('findings'), start = list.childElementCount;
  list.append(...matching.slice(start, start + PAGE_SIZE).map(findingCard));
  byId('more').hidden = list.childElementCount === matching.length;
  byId('count').textContent = !findings.length ? 'No findings.' :
      `${matching.length} of ${findings.length} findings` +
      (byId('more').hidden ? '' : `; the first ${list.childElementCount} are shown`);
}

/** Counts `pool` by one of its keys, as buttons that pick a value of that key.
 * @param {string} id @param {'cause'|'container'} key @param {object[]} pool
 * @param {function(*): {name: string, title?: string, tone?: string}} describe */
function showFacet(id, key, pool, describe) {
  const counts = new Map(picked[key] === null ? [] : [[picked[key], 0]]);
  for (const finding of pool) counts.set(finding[key], (counts.get(finding[key]) ?? 0) + 1);
  const rows = [...counts].sort((a, b) => b[1] - a[1]);
  byId(id).replaceChildren(...rows.slice(0, MOST_FACET_ROWS).map(([value, count]) => {
    const {name, title = name, tone = ''} = describe(value);
    const button = element('button', '', element('span', 'name', name), element('b', tone, `${count}`));
    button.title = title;
    button.setAttribute('aria-pressed', value === picked[key]);
    button.onclick = () => {
      picked[key] = value === picked[key] ? null : value;
      refresh();
      byId(id).querySelector('[aria-pressed=true]')?.focus();
    };
    return button;
  }));
  if (rows.length > MOST_FACET_ROWS)
    byId(id).append(element('p', '', `${rows.length - MOST_FACET_ROWS} more; filter to find them`));
}

/** A class matches with dots or with slashes. @param {string} words @returns {string} */
const searchable = words => words.toLowerCase().replaceAll('/', '.');

/** @returns {object[]} The findings of the chosen severity that hold every word of the filter. */
function search() {
  const words = searchable(byId('filter').value).split(/\s+/).filter(Boolean), severity = byId('severity').value;
  const holds = (finding, word) => (finding.words ??= searchable(
      [finding.rule, finding.error, finding.message, finding.place, finding.cause.name].map(text).join('\n')))
      .includes(word);
  return findings.filter(finding => (!severity || text(finding.cause.severity) === severity) &&
                                    words.every(word => holds(finding, word)));
}

function refresh() {
  const found = search();
  const narrow = (pool, key) => pool.filter(finding => picked[key] === null || finding[key] === picked[key]);
  showFacet('causes', 'cause', narrow(found, 'container'), cause => ({
    name: (cause.missing ? 'missing ' : '') + text(cause.name),
    title: `${text(cause.severity)}: ${text(cause.name)}`,
    tone: text(cause.severity),
  }));
  showFacet('containers', 'container', narrow(found, 'cause'),
            id => ({name: text(id).match(/[^/]+\.[a-z]+$/i)?.[0] ?? text(id), title: text(id)}));
  matching = narrow(narrow(found, 'cause'), 'container');
  byId('findings').replaceChildren();
  showMoreFindings();
  byId('findings').querySelector('summary')?.click();
}

byId('summary').textContent = text(data.summary);
for (const problem of data.problems) byId('problems').append(element('li', '', text(problem)));
byId('filter').oninput = byId('severity').onchange = refresh;
byId('more').onclick = showMoreFindings;
byId('clear').onclick = () => {
  byId('filter').value = byId('severity').value = '';
  picked.cause = picked.container = null;
  refresh();
};
refresh();
