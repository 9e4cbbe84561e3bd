// Drafts outlast a turn to another page, and a phone that drops this one from memory.

const home = location.pathname.replace(/[^/]*$/, "");
const spare = new Map(); // with storage switched off, things last only as long as the page

export function keep(name, text) {
  spare.set(name, text);
  try {
    sessionStorage.setItem(`${home} ${name}`, text);
  } catch {}
}

export function kept(name) {
  try {
    return sessionStorage.getItem(`${home} ${name}`) || spare.get(name) || "";
  } catch {
    return spare.get(name) || "";
  }
}

export const isChoice = (control) => control.type === "radio" || control.type === "checkbox";
const isChanged = (each) => (isChoice(each) ? each.checked && !each.defaultChecked : each.value);

// Each control with a key of its own, even where two objects have a tag of one name.
function controlsOf(form) {
  const found = new Map();
  for (const control of form.querySelectorAll("[name]:not([type=hidden])")) {
    let key = `${control.type} ${control.name} ${isChoice(control) ? control.value : ""}`;
    while (found.has(key)) key += "'";
    found.set(key, control);
  }
  return [...found];
}

export function draftOf(form) {
  const changed = controlsOf(form).filter(([, control]) => isChanged(control));
  return new URLSearchParams(changed.map(([key, control]) => [key, control.value])).toString();
}

// A draft for one waiting action is no draft for the next.
const nameOf = (form) => `${form.id} ${form.elements.moment ? form.elements.moment.value : ""}`;

export function saveDraft(form) {
  if (!("passing" in form.dataset)) keep(nameOf(form), draftOf(form));
}

export function restoreDraft(form, part = form) {
  const draft = new URLSearchParams(kept(nameOf(form)));
  for (const [key, control] of controlsOf(form)) {
    if (!draft.has(key) || !part.contains(control)) continue;
    if (isChoice(control)) control.checked = true;
    else control.value = draft.get(key);
    unfold(control);
  }
}

export function radioOf(form, name, value) {
  const radios = [...form.querySelectorAll(`[type=radio][name=${name}]`)];
  return radios.find((each) => each.value === value);
}

export function unfold(control) {
  const fold = control.closest("details");
  if (fold) fold.open = true;
}
