// The dock's one line: the table's answer to a form, a word's meaning, or news from out of view.

const PASSING_MS = 4000;

const answer = document.getElementById("answer");
const dock = document.querySelector(".dock");
const callNow = () => document.getElementById("call").textContent;
const newsNow = () => [...document.querySelectorAll("[data-news]")];

let timer;
let call = callNow();
let told = newsNow().map((each) => each.textContent);

// With a `kind` (refusal, unanswered or aside) it stays. Without one it goes by itself.
export function say(text, kind = "") {
  clearTimeout(timer);
  answer.className = kind;
  answer.textContent = text;
  if (text && !kind) timer = setTimeout(say, PASSING_MS, "");
}

export function refreshAnswer() {
  // A refusal was about the table as it stood.
  if (callNow() !== call && answer.className === "refusal") say("");
  call = callNow();

  const fresh = newsNow().find((each) => !told.includes(each.textContent));
  told = newsNow().map((each) => each.textContent);
  if (fresh && !isInView(fresh)) say(fresh.textContent, "aside");
}

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && bottom <= dock.getBoundingClientRect().top;
}

document.addEventListener("click", ({ target }) => {
  const { means } = target.dataset;
  if (target === answer || means === answer.textContent) say("");
  else if (means) say(means, "aside");
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") say("");
});
