'use strict';

const report = JSON.parse(document.getElementById('report').textContent);
const PAGE_SIZE = 25;
const CHARTED_RULES = 6;
const STATUS_ORDER =
    ['migrated', 'verified', 'ported', 'portable', 'hosted', 'partial', 'refused', 'mismatch'];
const CONVERTED = report.command === 'scan' ? 'convertible' : 'converted';

// Values

const listOf = (value) => Array.isArray(value) ? value : [];
const number = (value) => (value ?? 0).toLocaleString('en-US');
const sum = (items, key) => items.reduce((total, item) => total + (item[key] ?? 0), 0);
// Rounded down, so that 100% means all.
const percent = (part, whole) => `${whole ? Math.floor(100 * part / whole) : 0}%`;

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(item[key])) groups.set(item[key], []);
    groups.get(item[key]).push(item);
  }
  return groups;
}

function place({file = '', line, column}) {
  const root = report.root?.replace(/\/?$/, '/');
  const shown = report.root && file.startsWith(root) ? file.slice(root.length) : file;
  return line ? [shown, line, column].filter(Boolean).join(':') : shown;
}

// Elements. Strings only ever become text nodes, never markup.

function element(tagAndClasses, ...children) {
  const [tag, ...classes] = tagAndClasses.split('.');
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  for (const child of children.flat()) {
    if (child) node.append(child);
  }
  return node;
}

function withData(node, data) {
  Object.assign(node.dataset, data);
  return node;
}

// A long path or name breaks after a separator.
const code = (text) => text &&
    element('code', text.split(/(?<=\/|::)/).flatMap((part) => [part, element('wbr')]));
const quiet = (text) => text && element('div.quiet', text);
const badge = (word) => word && withData(element('span.badge', word), {tone: word});

function bar(part, whole, tone) {
  const filled = withData(element('span'), {tone});
  filled.style.width = `${whole ? 100 * part / whole : 0}%`;
  return element('div.bar', filled);
}

// Tables. Only one page of rows exists at a time, and details only while open.

function tableRow(item, columns, details) {
  const cells = columns.map(({show}) => show(item));
  const row = element('tr');
  if (details) {
    const toggle = cells[0] = element('button.plain.toggle', cells[0]);
    toggle.setAttribute('aria-expanded', false);
    toggle.onclick = () => {
      const opens = toggle.getAttribute('aria-expanded') === 'false';
      toggle.setAttribute('aria-expanded', opens);
      if (!opens) return row.nextSibling.remove();
      const cell = Object.assign(element('td', details(item)), {colSpan: columns.length});
      row.after(element('tr.details', cell));
    };
  }
  row.append(...cells.map((content, index) =>
    withData(element('td', content), index ? {label: columns[index].title} : {})));
  return row;
}

function tableHead(columns) {
  return element('thead', element('tr', columns.map(({title, width}) => {
    const heading = element('th', title);
    heading.style.width = width ?? '';
    return heading;
  })));
}

// A menu of the values that `of` gives for the items, which may be several for one.
function facetMenu(items, name, of) {
  const counts = new Map();
  for (const value of items.flatMap((item) => of(item) || [])) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  const menu = Object.assign(element('select', new Option(`Any ${name}`, '')),
      {name, ariaLabel: name, hidden: counts.size === 0});
  for (const [value, count] of counts) menu.append(new Option(`${value} (${number(count)})`, value));
  return Object.assign(menu, {admits: (item) => !menu.value || [of(item)].flat().includes(menu.value)});
}

// `words` gives what the text filter searches; `facets` has a function for each menu.
function table(items, {columns, words, facets = {}, details}) {
  const search = Object.assign(element('input'),
      {type: 'search', placeholder: 'Filter', ariaLabel: 'Filter'});
  const menus = Object.entries(facets).map(([name, of]) => facetMenu(items, name, of));
  const body = element('tbody');
  const position = element('span.quiet');
  const previous = element('button.previous', 'Previous');
  const next = element('button.next', 'Next');
  let matches = items;
  let searched;

  function showFrom(first) {
    const page = matches.slice(first, first + PAGE_SIZE);
    body.replaceChildren(...page.map((item) => tableRow(item, columns, details)));
    position.textContent = page.length ?
        `${number(first + 1)}–${number(first + page.length)} of ${number(matches.length)}` :
        'Nothing matches.';
    previous.hidden = next.hidden = matches.length <= PAGE_SIZE;
    previous.disabled = first === 0;
    next.disabled = first + PAGE_SIZE >= matches.length;
    previous.onclick = () => showFrom(first - PAGE_SIZE);
    next.onclick = () => showFrom(first + PAGE_SIZE);
  }

  search.oninput = () => {
    searched ??= items.map((item) => words(item).flat().join(' ').toLowerCase());
    const terms = search.value.toLowerCase().split(/\s+/);
    matches = items.filter((item, index) => menus.every((menu) => menu.admits(item)) &&
        terms.every((term) => searched[index].includes(term)));
    showFrom(0);
  };
  for (const menu of menus) menu.onchange = search.oninput;
  showFrom(0);
  return [
    element('div.filters', search, menus),
    element('table', tableHead(columns), body),
    element('div.pager', position, previous, next),
  ];
}

// Old and new code

function codePair(entry) {
  const side = (title, text) => element('div', quiet(title),
      text ? element('pre', text) : element('pre.quiet', 'None.'));
  return [
    element('h3', entry.title),
    element('div.pair', side('Old', entry.old), side('New', entry.new)),
  ];
}

// Shows one of `files` at a time, at its first line that no case reached.
function listing(title, files, missed) {
  const known = listOf(files).filter(({file}) => report.sources?.[file] !== undefined);
  if (!known.length) return element('div', quiet(title), element('pre.quiet', 'None.'));
  const missedIn = groupBy(missed, 'file');
  const menu = Object.assign(element('select'), {ariaLabel: title});
  for (const {file} of known) {
    const count = missedIn.get(file)?.length;
    menu.append(new Option(`${title}: ${place({file})}${count ? ` (${count} missed)` : ''}`));
  }
  const text = element('pre.listing');
  menu.onchange = () => {
    const {file, line} = known[menu.selectedIndex];
    const unreached = new Set(listOf(missedIn.get(file)).map((each) => each.line));
    const lines = report.sources[file].replace(/\r?\n$/, '').split(/\r?\n/).map((each, index) =>
      withData(element(unreached.has(index + 1) ? 'div.missed' : 'div', each), {line: index + 1}));
    text.replaceChildren(...lines);
    const start = text.querySelector('.missed') ??
        lines[line > 1 ? line - 1 : lines.findIndex((each) => /^namespace /.test(each.textContent))];
    // It has no layout until its row is in the page.
    queueMicrotask(() => {
      text.scrollTop = start ? start.offsetTop - 5 * start.offsetHeight : 0;
    });
  };
  menu.onchange();
  return element('div', menu, text);
}

function listings([name, result]) {
  const missed = [result.lines, result.edited_lines].flatMap((each) => listOf(each?.missed));
  return result.port_files ? [
    element('h3', `${name.toUpperCase()} kernel`,
        missed.length && element('span.quiet', ' · no case reached the marked lines')),
    element('div.pair', listing('Original', result.original_files, missed),
        listing('Port', result.port_files, missed)),
  ] : [];
}

function smallestInput(result) {
  const attributes = Object.entries(result.case_attributes ?? {})
      .map(([name, each]) => `${name} = ${JSON.stringify(each.value)}`);
  const inputs = result.case_values ?? [result.case_inputs];
  return [
    element('pre.case', [...inputs, ...attributes].join('\n')),
    result.case && element('p.quiet', 'Saved as ', code(place({file: result.case}))),
  ];
}

function hunkLines(diff = '') {
  const start = diff.search(/^@@ /m);
  return start < 0 ? [] : diff.slice(start).split(/\r?\n/);
}

function sideBySide({diff}) {
  const view = element('div.diff');
  const cell = (kind, line, text) => withData(element(`div.${kind}`, text), {line});
  let removed = [];
  let added = [];
  let oldLine = 0;
  let newLine = 0;
  function pairUp() {
    for (let i = 0; i < Math.max(removed.length, added.length); ++i) {
      view.append(element('div.diff-row',
          removed[i] ?? element('div.blank'), added[i] ?? element('div.blank')));
    }
    removed = [];
    added = [];
  }
  for (const line of hunkLines(diff)) {
    const text = line.slice(1);
    const heading = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (heading) {
      pairUp();
      [oldLine, newLine] = heading.slice(1).map(Number);
      view.append(element('div.hunk', line));
    } else if (line[0] === '-') {
      removed.push(cell('removed', `${oldLine++} −`, text));
    } else if (line[0] === '+') {
      added.push(cell('added', `${newLine++} +`, text));
    } else if (line[0] === ' ') {
      pairUp();
      view.append(element('div.diff-row',
          cell('same', `${oldLine++}  `, text), cell('same', `${newLine++}  `, text)));
    }
  }
  pairUp();
  return view.hasChildNodes() ? view : quiet('The file is empty.');
}

// Charts

const operators = listOf(report.operators);
const rules = [...listOf(report.rules)].sort((a, b) => b.uses - a.uses);
const headline = (lead, text) => element('p.headline.quiet', element('strong', lead), ' ', text);
const figure = (count, remark) => element('span', number(count), element('span.quiet', remark));

function wholeBar(parts) {
  return element('div.bar.whole', parts.filter(([, count]) => count > 0).map(([tone, count]) => {
    const part = withData(element('span'), {tone});
    part.style.flexGrow = count;
    return part;
  }));
}

function showOperatorsWith(status) {
  const section = document.getElementById('operators');
  for (const menu of section.querySelectorAll('.filters select')) {
    menu.value = menu.name === 'status' ? status : '';
  }
  const search = section.querySelector('input');
  search.value = '';
  search.oninput();
  section.scrollIntoView();
}

// A CUDA kernel's failure, where the operator's own status does not show it.
function cudaFailure(op) {
  const status = op.backends?.gpu?.status;
  return status !== op.status && ['refused', 'mismatch'].includes(status) ? status : '';
}

function cudaSummary(status) {
  const count = operators.filter((op) => cudaFailure(op) === status).length;
  const whole = operators.filter((op) => op.backends?.gpu).length;
  return count > 0 && element('div.chart-row.cuda',
      withData(element('span.badge', `CUDA ${status}`), {tone: status}), bar(count, whole, status),
      figure(count, ` of ${number(whole)}`));
}

function statusChart() {
  const counts = [...groupBy(operators, 'status')]
      .map(([status, group]) => [status, group.length])
      .sort(([a], [b]) => STATUS_ORDER.indexOf(a) - STATUS_ORDER.indexOf(b));
  const rows = counts.map(([status, count]) => Object.assign(
      element('button.plain.chart-row', badge(status), bar(count, operators.length, status),
          figure(count, ` · ${percent(count, operators.length)}`)),
      {onclick: () => showOperatorsWith(status)}));
  return element('div.status-chart',
      headline(number(operators.length), operators.length === 1 ? 'operator' : 'operators'),
      wholeBar(counts), rows, ['refused', 'mismatch'].map(cudaSummary));
}

function ruleChart() {
  const uses = sum(rules, 'uses');
  const converted = sum(rules, 'converted');
  const rows = rules.slice(0, CHARTED_RULES).map((rule) => element('div.chart-row',
      code(rule.name), bar(rule.converted, rule.uses, 'changed'),
      figure(rule.converted, ` / ${number(rule.uses)}`)));
  const others = rules.length - rows.length;
  return element('div.rule-chart',
      headline(percent(converted, uses), `of ${number(uses)} legacy uses ${CONVERTED}`),
      wholeBar([['changed', converted], ['left', uses - converted]]), rows,
      others > 0 && quiet(`and ${number(others)} more under Legacy APIs`));
}

// Sections

const diagnostics = listOf(report.diagnostics);
const diagnosticsByOperator = groupBy(diagnostics, 'operator');

function backendLine([name, result]) {
  const facts = [result.ran?.emulated && 'emulated', result.cases && `${number(result.cases)} cases`, ...listOf(result.dtypes),
    result.lines && `${result.lines.reached} of ${result.lines.total} lines`,
    result.edited_lines && `${result.edited_lines.reached} of ${result.edited_lines.total} edited lines`,
    result.tolerance && `within ${result.tolerance}`, result.only_throws && 'it only throws',
    result.time_ratio && `time x${result.time_ratio}`,
    ...listOf(result.lacking), result.difference];
  return element('p', code(name), ' ', badge(result.status), ' ', facts.filter(Boolean).join(', '));
}

function diagnosticText(diagnostic) {
  return element('div', diagnostic.operator && element('strong', `${diagnostic.operator}: `),
      diagnostic.message, quiet(diagnostic.advice && `What to do: ${diagnostic.advice}`));
}

function operatorDetails(op) {
  const own = diagnosticsByOperator.get(op.name) ?? [];
  const backends = Object.entries(op.backends ?? {});
  const checked = backends.flatMap(listings);
  const parts = [
    ...backends.map(backendLine),
    ...backends.flatMap(([, result]) => result.case_inputs ? smallestInput(result) : []),
    ...(checked.length ? checked : listOf(op.code).flatMap(codePair)),
    own.length && element('h3', 'Diagnostics'),
    ...own.slice(0, PAGE_SIZE).map((each) => element('p',
        badge(each.severity), ' ', code(`${place(each)} [${each.id}]`),
        diagnosticText({...each, operator: ''}))),
    own.length > PAGE_SIZE && quiet(`and ${number(own.length - PAGE_SIZE)} more under Diagnostics`),
  ];
  return parts.some(Boolean) ? parts : quiet('Nothing more is recorded.');
}

function lineCounts({diff}) {
  const lines = hunkLines(diff);
  const count = (sign) => number(lines.filter((line) => line[0] === sign).length);
  return code(`+${count('+')} −${count('-')}`);
}

function addSection(id, title, count, content) {
  document.querySelector('main').append(
      Object.assign(element('section', element('h2', title), content), {id}));
  document.querySelector('nav').append(Object.assign(
      element('a', title, count && element('span.quiet', ` ${number(count)}`)), {href: `#${id}`}));
}

function addTable(id, title, items, layout) {
  if (items.length) addSection(id, title, items.length, table(items, layout));
}

document.title = document.querySelector('h1').textContent = `fluid2phi ${report.command ?? ''}`;
document.getElementById('subject').textContent =
    [report.root, report.tool_version && `version ${report.tool_version}`].filter(Boolean).join(' · ');

if (operators.length || rules.length) {
  addSection('progress', 'Progress', 0,
      element('div.charts', operators.length && statusChart(), rules.length && ruleChart()));
}

const mismatches = operators.flatMap((op) => Object.entries(op.backends ?? {})
    .filter(([, result]) => result.status === 'mismatch')
    .map(([backend, result]) => ({name: op.name, backend, result})));
addTable('mismatches', 'Mismatches', mismatches, {
  columns: [
    {title: 'Operator', width: '20%', show: ({name, backend}) => element('div', element('strong', name), quiet(backend))},
    {title: 'Difference', width: '35%', show: ({result}) => result.difference},
    {title: 'Smallest input', show: ({result}) => result.case_inputs && element('div', smallestInput(result))},
  ],
  words: ({name, backend, result}) => [name, backend, result.difference],
});

const statusOn = (backend) => (op) => op.backends?.[backend]?.status;
function backendCell(result) {
  const remarks = [result?.ran?.emulated && 'emulated', result?.only_throws && 'only throws',
    result?.lines && `${percent(result.lines.reached, result.lines.total)} of lines`];
  return result && element('div', badge(result.status), quiet(remarks.filter(Boolean).join(', ')));
}
addTable('operators', 'Operators', operators, {
  columns: [
    {title: 'Operator', width: '25%', show: (op) => op.name},
    // A file that does not parse leaves an operator without any backend.
    {title: 'CPU', width: '9em',
      show: (op) => backendCell(op.backends?.cpu ?? (op.backends?.gpu ? undefined : op))},
    {title: 'GPU', width: '9em', show: (op) => backendCell(op.backends?.gpu)},
    {title: 'Obstacles', show: (op) => code(listOf(op.obstacles).join(', '))},
    {title: 'Where', width: '33%', show: (op) => code(place(op))},
  ],
  words: (op) => [op.name, op.status, cudaFailure(op) && `CUDA ${cudaFailure(op)}`, op.obstacles, place(op)],
  facets: {
    'status': (op) => op.status,
    'CPU status': statusOn('cpu'),
    'GPU status': statusOn('gpu'),
    'obstacle': (op) => listOf(op.obstacles),
  },
  details: operatorDetails,
});

const obstacles = listOf(report.obstacles);
const blocked = (obstacle) => listOf(obstacle.operators).length;
const mostBlocked = obstacles.reduce((most, each) => Math.max(most, blocked(each)), 0);
addTable('obstacles', 'Obstacles', obstacles, {
  columns: [
    {title: 'Cause', show: (each) => each.cause || each.id},
    {title: 'Operators', width: '13%',
      show: (each) => element('div', number(blocked(each)), bar(blocked(each), mostBlocked, 'refused'))},
    {title: 'Diagnostic', width: '16%', show: (each) => code(each.id)},
    {title: 'Where', width: '33%', show: (each) => code(place(each))},
  ],
  words: (each) => [each.cause, each.id, each.operators, place(each)],
  facets: {diagnostic: (each) => each.id},
  details: (each) => ['Blocks ', code(listOf(each.operators).join(', ') || 'no operator')],
});

addTable('changes', 'Changes', listOf(report.changes), {
  columns: [{title: 'File', show: place}, {title: 'Lines', width: '11em', show: lineCounts}],
  words: (change) => [place(change)],
  details: sideBySide,
});

addTable('rules', 'Legacy APIs', rules, {
  columns: [
    {title: 'API', show: (rule) => code(rule.name)},
    {title: 'Becomes', show: (rule) => code(rule.to)},
    {title: `Uses ${CONVERTED}`, width: '16%', show: (rule) => element('div',
        `${number(rule.converted)} of ${number(rule.uses)}`, bar(rule.converted, rule.uses, 'changed'))},
    {title: 'Left', show: (rule) => code(Object.entries(rule.left ?? {})
        .map(([id, count]) => `${number(count)} ${id}`).join(', '))},
  ],
  words: (rule) => [rule.name, rule.to, Object.keys(rule.left ?? {})],
});

addTable('python', 'Python callers', listOf(report.python_callers), {
  columns: [
    {title: 'Where', width: '25%', show: (caller) => code(place(caller))},
    {title: 'API', show: (caller) => code(caller.api)},
    {title: 'Operator', show: (caller) => caller.operator},
    {title: 'Write instead', width: '50%', show: (caller) => code(caller.replacement ?? '')},
  ],
  words: (caller) => [place(caller), caller.api, caller.operator],
});

addTable('files', 'Files', listOf(report.files), {
  columns: [
    {title: 'File', width: '50%', show: (file) => code(place(file))},
    {title: 'Outcome', width: '9em', show: (file) => badge(file.outcome)},
    {title: 'Detail', show: (file) => file.detail},
  ],
  words: (file) => [place(file), file.outcome, file.detail],
  facets: {outcome: (file) => file.outcome},
});

addTable('diagnostics', 'Diagnostics', diagnostics, {
  columns: [
    {title: 'Where', width: '32%', show: (each) => code(place(each))},
    {title: 'Severity', width: '8em', show: (each) => badge(each.severity)},
    {title: 'Message', show: diagnosticText},
    {title: 'Name', width: '15%', show: (each) => code(each.id)},
  ],
  words: (each) => [place(each), each.id, each.operator, each.message],
  facets: {severity: (each) => each.severity, name: (each) => each.id},
});

if (!document.querySelector('section')) {
  document.querySelector('main').append(element('section', 'Nothing was found.'));
}
