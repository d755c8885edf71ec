// Makes tables sortable, labels their cells for the mobile layout, and collapses long ones. Without scripts all rows are visible.
(() => {
  const MAX_COLLAPSED_ROWS = 10;
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

  function compareCells(left, right) {
    const [a, b] = [left.dataset.value, right.dataset.value];
    if (a === undefined || b === undefined) return collator.compare(left.textContent, right.textContent);
    return isNaN(a) ? collator.compare(a, b) : a - b;
  }

  function sortByColumn(table, heading) {
    const currentOrder = heading.getAttribute('aria-sort');
    const isDescending = currentOrder ? currentOrder === 'ascending' : heading.classList.contains('n');
    for (const other of heading.parentElement.cells) other.removeAttribute('aria-sort');
    heading.setAttribute('aria-sort', isDescending ? 'descending' : 'ascending');
    const getCell = row => row.cells[heading.cellIndex];
    const isBlank = row => getCell(row).textContent === '';
    const rows = [...table.tBodies[0].rows];
    rows.sort((a, b) => isBlank(a) - isBlank(b) || (isDescending ? -1 : 1) * compareCells(getCell(a), getCell(b)));
    table.tBodies[0].append(...rows);
  }

  function createButton(text, onclick) {
    return Object.assign(document.createElement('button'), { type: 'button', textContent: text, onclick });
  }

  for (const table of document.querySelectorAll('table[data-type="TABLE"]')) {
    for (const heading of table.tHead.rows[0].cells) {
      for (const row of table.tBodies[0].rows) row.cells[heading.cellIndex].dataset.label = heading.textContent;
      heading.replaceChildren(createButton(heading.textContent, () => sortByColumn(table, heading)));
    }
    table.classList.add('labelled');
    if (table.tBodies[0].rows.length > MAX_COLLAPSED_ROWS) {
      const toggle = createButton(table.dataset.more, () => {
        toggle.textContent = table.classList.toggle('collapsed') ? table.dataset.more : table.dataset.less;
      });
      toggle.className = 'more';
      table.classList.add('collapsed');
      table.parentElement.after(toggle);
    }
  }
})();
