const filter = document.getElementById('filter');
const rows = [...document.querySelectorAll('nav li')];

// A term must start a word, or a part of a name: "fault" is not in "DefaultLocale".
function has(words, term) {
  const lower = words.toLowerCase();
  return [...words.matchAll(/(?<![\p{L}\p{N}])[\p{L}\p{N}]|\p{Lu}|(?<!\p{N})\p{N}/gu)]
    .some(start => lower.startsWith(term, start.index));
}

filter.hidden = false;
filter.addEventListener('input', () => {
  const terms = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const row of rows) {
    row.hidden = !terms.every(term => has(row.dataset.words, term));
    document.getElementById(row.dataset.for).hidden = row.hidden;
  }
  for (const group of document.querySelectorAll('nav section')) {
    group.hidden = !group.querySelector('li:not([hidden])');
  }
  document.getElementById('nothing').hidden = rows.some(row => !row.hidden);
});

for (const button of document.querySelectorAll('.copy')) {
  button.hidden = false;
  button.addEventListener('click', () => {
    getSelection().selectAllChildren(button.parentElement.nextElementSibling);
    button.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
  });
  button.addEventListener('blur', () => button.textContent = 'Copy');
}

let closedOnScreen = [];
addEventListener('beforeprint', () => {
  closedOnScreen = [...document.querySelectorAll('details:not([open])')];
  closedOnScreen.forEach(part => part.open = true);
});
addEventListener('afterprint', () => closedOnScreen.forEach(part => part.open = false));

function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) {
    target.open = true;
    target.scrollIntoView();
  }
}
addEventListener('hashchange', reveal);
reveal();
