const filter = document.getElementById('filter');
const rows = [...document.querySelectorAll('nav li')];
filter.hidden = false;
filter.addEventListener('input', () => {
  const wanted = filter.value.trim().toLowerCase();
  for (const row of rows) {
    const entry = document.getElementById(row.dataset.for);
    const words = [row, ...entry.querySelectorAll('.badge, .name')].map(part => part.textContent).join(' ');
    row.hidden = entry.hidden = !words.toLowerCase().includes(wanted);
  }
  for (const group of document.querySelectorAll('nav section')) {
    group.hidden = !group.querySelector('li:not([hidden])');
  }
  document.getElementById('nothing').hidden = rows.some(row => !row.hidden);
});

function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) {
    target.open = true;
    target.scrollIntoView();
  }
}
addEventListener('hashchange', reveal);
reveal();
