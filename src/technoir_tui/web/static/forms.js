// Sending forms once, previewing them, and keeping them as drafts.
import { ask, hangUp, reconnect } from "./stream.js";
import { fill } from "./update.js";

const SECOND_TAP_MS = 500;
const QUEUED_MS = 2000;
const ANSWER_MS = 8000;
const TRIES = 3;

const tickets = new Map(); // by form, until the server has answered it
const sending = new Set();
const previews = new WeakMap(); // the latest request of each form
const known = new WeakSet();
const answer = document.getElementById("answer");
let answerTimer;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const fieldsOf = (form) => new URLSearchParams(new FormData(form));
const controlsOf = (form) => [...form.querySelectorAll("[name]:not([type=hidden])")];
const isChoice = (control) => control.type === "radio" || control.type === "checkbox";

export function afterUpdate() {
  for (const form of document.forms) {
    if (!known.has(form)) restoreDraft(form);
    known.add(form);
    preview(form);
  }
}

function say(text, { refusal = false } = {}) {
  clearTimeout(answerTimer);
  answer.className = refusal ? "refusal" : "";
  answer.textContent = text;
  if (!refusal) answerTimer = setTimeout(() => (answer.textContent = ""), 4000);
}

// Sending

async function send(form) {
  const { id } = form;
  const fields = fieldsOf(form);
  const typed = draftOf(form);
  // The same ticket goes with every retry, and the server runs a ticket once.
  if (!tickets.has(id)) tickets.set(id, crypto.getRandomValues(new Uint32Array(4)).join("."));
  fields.set("ticket", tickets.get(id));
  const reply = await post(fields);
  if (!reply) {
    say("No answer from the table. Send it again: it will not count twice.", { refusal: true });
  } else if (reply.ok) {
    tickets.delete(id);
    if (draftOf(form) === typed) clear(form); // unless the player has typed on
    showOutcome(form, reply.said);
  } else {
    say(reply.said, { refusal: true });
  }
}

async function post(body) {
  // With many pages open, their streams may hold every connection. Ours then makes room.
  let madeRoom = false;
  const queued = setTimeout(() => {
    madeRoom = true;
    hangUp();
  }, QUEUED_MS);
  let reply = null;
  for (let tried = 0; !reply && tried < TRIES; tried++) {
    await pause(tried * 500);
    reply = await postOnce(body).catch(() => null);
  }
  clearTimeout(queued);
  if (madeRoom) reconnect();
  return reply;
}

async function postOnce(body) {
  const reply = await ask(location.pathname, ANSWER_MS, { method: "POST", body });
  if (reply.status === 413) return { ok: false, said: "That is too long to send." };
  return "said" in reply ? reply : null; // or else a tunnel answered in the table's place
}

function clear(form) {
  form.reset();
  saveDraft(form);
  preview(form);
}

// A roll is shown as dice, at the top. Anything else is told in words.
function showOutcome(form, said) {
  if (form.id === "writing") return say("It is in your journal.");
  if (form.id !== "act") return say(said);
  say("");
  document.activeElement.blur();
  scrollTo(0, 0);
  document.querySelector("main").focus({ preventScroll: true });
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  if (sending.has(form.id)) return;
  // The page may change under the thumb, so a second tap must land on nothing.
  sending.add(form.id);
  document.body.classList.add("tapped");
  const settled = pause(SECOND_TAP_MS).then(() => document.body.classList.remove("tapped"));
  form.classList.add("sending");
  await send(form);
  form.classList.remove("sending");
  await settled;
  sending.delete(form.id);
});

// Previews

async function preview(form) {
  // For the styles, since older browsers cannot select a form by what is ticked in it.
  form.dataset.picked = [...form.querySelectorAll(":checked")].map((each) => each.name).join(" ");
  const output = "previewed" in form.dataset && form.querySelector(".preview");
  if (!output) return;
  const fields = fieldsOf(form);
  fields.delete("ticket");
  const worthAsking = draftOf(form) || form.id === "program";
  const request = worthAsking && fetch(`preview?${fields}`).then((r) => (r.ok ? r.text() : ""));
  previews.set(form, request);
  const html = worthAsking ? await request.catch(() => "") : "";
  if (previews.get(form) === request) fill(output, html);
}

// Drafts outlast a turn to another page, and a phone that drops this one from memory.

function draftOf(form) {
  const changed = controlsOf(form).filter((each) =>
    isChoice(each) ? each.checked && !each.defaultChecked : each.value,
  );
  return new URLSearchParams(changed.map((each) => [draftKey(each), each.value])).toString();
}

const draftKey = (control) => `${control.type} ${control.name}`;
const shelfFor = (form) => `${location.pathname.replace(/[^/]*$/, "")} ${form.id}`;

function saveDraft(form) {
  try {
    if (!("passing" in form.dataset)) sessionStorage.setItem(shelfFor(form), draftOf(form));
  } catch {
    // Storage is switched off, so a draft lasts only as long as its page.
  }
}

function restoreDraft(form) {
  let draft;
  try {
    draft = new URLSearchParams(sessionStorage.getItem(shelfFor(form)) || "");
  } catch {
    return;
  }
  for (const control of controlsOf(form)) {
    const values = draft.getAll(draftKey(control));
    if (isChoice(control) ? !values.includes(control.value) : !values.length) continue;
    if (isChoice(control)) control.checked = true;
    else control.value = values[0];
    const fold = control.closest("details");
    if (fold) fold.open = true;
  }
}

// Acting on a friend is taken for help, as the preview then says, until the target changes again.
let helpAssumed = false;
function assumeHelping(form, target) {
  const friend = target.parentElement.matches(".friend");
  if (friend || helpAssumed) form.elements.helping.checked = friend;
  helpAssumed = friend;
}

let typingTimer;
document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (!form) return;
  if (target.type === "radio" && target.name === "targets") assumeHelping(form, target);
  if (answer.textContent) say("");
  saveDraft(form);
  clearTimeout(typingTimer);
  if (isChoice(target)) preview(form);
  else typingTimer = setTimeout(preview, 300, form);
});

document.addEventListener("click", ({ target }) => {
  if (target === answer) say("");
  if (target.dataset.fills) {
    target.form.elements[target.dataset.fills].value = target.textContent;
    saveDraft(target.form);
  }
});
