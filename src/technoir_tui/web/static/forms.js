// Sending forms once, and previewing them.
import { say } from "./answer.js";
import { draftOf, isChoice, keep, kept, radioOf, restoreDraft, saveDraft, unfold } from "./drafts.js";
import { ask, hangUp, reconnect } from "./stream.js";
import { fill } from "./update.js";

const SECOND_TAP_MS = 500;
const QUEUED_MS = 2000;
const ANSWER_MS = 8000;
const TRIES = 3;

const sending = new Set();
const previews = new WeakMap(); // the latest request of each form
const known = new WeakSet();

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function afterUpdate() {
  for (const form of document.forms) {
    if (!known.has(form)) meet(form);
    preview(form);
    checkOn(form);
  }
}

function meet(form) {
  known.add(form);
  restoreDraft(form);
  if (form.id === "act") helpAssumed = Boolean(form.querySelector(".friend :checked"));
}

function fieldsOf(form) {
  const fields = new URLSearchParams(new FormData(form));
  fields.delete("ticket");
  return fields;
}

// Sending. The server runs a ticket once, so a form keeps its ticket until it has an answer.

const unanswered = (form) => JSON.parse(kept(`sent ${form.id}`) || "{}");
const remember = (form, sent) => keep(`sent ${form.id}`, JSON.stringify(sent));
const bodyOf = (sent) => new URLSearchParams(`${sent.fields}&ticket=${sent.ticket}`);

async function send(form, fields) {
  let sent = unanswered(form);
  if (sent.fields !== fields) {
    const ticket = crypto.getRandomValues(new Uint32Array(4)).join(".");
    sent = { fields, ticket, draft: draftOf(form) };
  }
  remember(form, sent);
  const reply = await post(bodyOf(sent));
  if (!reply) {
    say("No answer from the table. Send it again: it will not count twice.", "unanswered");
    setTimeout(checkOn, QUEUED_MS, form);
  } else if (reply.ok) {
    settle(form, sent);
    showOutcome(form, sent, reply.said);
  } else {
    remember(form, {});
    say(reply.said, "refusal");
  }
}

// If only the answer was lost, the form is done with, and the same move again is a new one.
async function checkOn(form) {
  const sent = unanswered(form);
  if (!sent.ticket || sending.has(form.id)) return;
  const body = bodyOf(sent);
  const reply = await ask("forms/received", ANSWER_MS, { method: "POST", body }).catch(() => ({}));
  if (!reply.received || sending.has(form.id) || unanswered(form).ticket !== sent.ticket) return;
  settle(form, sent);
  say("The table did get that.");
}

function settle(form, sent) {
  remember(form, {});
  if (draftOf(form) !== sent.draft) return; // the player has typed on
  form.reset();
  saveDraft(form);
  preview(form);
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

// What bears on a roll is shown at the top, as dice. Anything else is told in words.
function showOutcome(form, sent, said) {
  if (form.id === "writing") return say("It is in your journal.");
  if (form.id === "fill") return say("The rest is picked. Take back whatever you don't like.");
  const command = bodyOf(sent).get("do");
  say(command === "act" ? "" : said);
  if (!["act", "defend", "accept", "restore"].includes(command)) return;
  document.activeElement.blur();
  scrollTo(0, 0);
  document.querySelector("main").focus({ preventScroll: true });
}

async function submit(form, fields) {
  if (sending.has(form.id)) return;
  // The page may change under the thumb, so a second tap must land on nothing.
  sending.add(form.id);
  document.body.classList.add("tapped");
  const settled = pause(SECOND_TAP_MS).then(() => document.body.classList.remove("tapped"));
  form.classList.add("sending");
  await send(form, fields.toString());
  form.classList.remove("sending");
  await settled;
  sending.delete(form.id);
}

document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  event.preventDefault();
  submit(event.target, fieldsOf(event.target));
});

// Previews

async function preview(form) {
  // For the styles, since older browsers cannot select a form by what is ticked in it.
  form.dataset.picked = [...form.querySelectorAll(":checked")].map((each) => each.name).join(" ");
  const output = "previewed" in form.dataset && form.querySelector(".preview");
  if (!output) return;
  const fields = fieldsOf(form);
  const worthAsking = draftOf(form) || form.id === "program"; // which shows the verbs from the start
  const request = worthAsking ? fetchPreview(fields) : "";
  previews.set(form, request);
  const html = await request;
  if (previews.get(form) !== request) return;
  fill(output, html);
  restoreDraft(form, output);
  // Where the preview offers a better move, the form's own button steps back.
  form.toggleAttribute("data-outdone", Boolean(output.querySelector("[data-instead]")));
  // A preview may have boxes of its own, which come and go with it.
  if (fieldsOf(form).toString() !== fields.toString()) preview(form);
}

async function fetchPreview(fields) {
  try {
    const response = await fetch(`preview?${fields}`);
    return response.ok ? await response.text() : "";
  } catch {
    return "";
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
  say("");
  saveDraft(form);
  clearTimeout(typingTimer);
  if (isChoice(target)) preview(form);
  else typingTimer = setTimeout(preview, 300, form);
});

// Buttons and links that do more than send a form.

function tickInRoll(value, name) {
  const roll = document.getElementById("act");
  const radio = roll && radioOf(roll, name, value);
  if (!radio) return;
  unfold(radio);
  radio.click();
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.fills) {
    target.form.elements[target.dataset.fills].value = target.textContent;
    saveDraft(target.form);
  }
  // A button that makes another command of its form's fields.
  if (target.dataset.instead) {
    const fields = fieldsOf(target.form);
    new URLSearchParams(target.dataset.instead).forEach((value, name) => fields.set(name, value));
    submit(target.form, fields);
  }
  const shortcut = target.closest("[data-ticks]");
  if (shortcut) new URLSearchParams(shortcut.dataset.ticks).forEach(tickInRoll);
});
