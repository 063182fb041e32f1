// The server draws everything. This keeps the page live, and turns taps into command lines.
"use strict";

const HERE = location.pathname;
const SILENCE = 40000; // ms without a heartbeat, after which the link is taken for dead
const DOUBLE_TAP = 500; // ms in which a second tap might land on whatever has just appeared
const RESEND = 400; // ms between tries of an action that the server is not ready for
const NO_ANSWER = "There was no answer. See what the story says before you try again.";
const $ = (selector) => document.querySelector(selector);
const dialog = $("#form");

// Changing the page in place keeps its scroll, focus, open squads and half-typed dice.

function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

const isOption = (node) => ["radio", "checkbox"].includes(node.type);
const keyOf = (node) => `${node.nodeName} ${node.id} ${node.dataset?.key}`;

function morph(old, fresh) {
  if (old.isEqualNode(fresh) && !dialog.contains(old)) return; // a form has state beyond its markup
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (isOption(old)) old.checked = fresh.checked;
  let at = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    let twin = at;
    while (twin && keyOf(twin) !== keyOf(child)) twin = child.tagName && twin.nextSibling;
    if (twin && twin === at) at = at.nextSibling;
    else old.insertBefore(twin || child, at);
    if (twin) morph(twin, child);
  }
  while (at) {
    const spare = at;
    at = at.nextSibling;
    spare.remove();
  }
}

function notify(text, calm = false) {
  const notice = $("#notice");
  (dialog.open ? dialog : document.body).append(notice);
  notice.textContent = text;
  notice.hidden = !text;
  notice.classList.toggle("calm", calm);
  clearTimeout(notify.timer);
  notify.timer = setTimeout(() => (notice.hidden = true), 6000);
}

// Following the fight.

const isOurTurn = () => $("main").classList.contains("yours");

function show(html) {
  const before = { ours: isOurTurn(), latest: $("#latest")?.textContent, ...$("main").dataset };
  morph($("main"), parsed(html));
  entitle();
  unfold();
  if (isOurTurn() && !before.ours) {
    scrollTo(0, 0);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
  }
  if ($("#latest") && $("#latest").textContent !== before.latest) {
    $("#latest").animate({ backgroundColor: ["#f2b84b44", "transparent"] }, 1200);
  }
  if (!dialog.open || acting) return;
  if (!$(`[data-form="${$("form").dataset.verb}"]`)) {
    dialog.close();
    if (typedDice.size) notify(`The fight has moved on, so your ${[...typedDice.values()].join(", ")} was not used.`);
  } else if ($("main").dataset.stamp !== before.stamp) {
    refreshForm();
  }
}

function entitle() {
  document.title = `${isOurTurn() ? "● " : ""}${$("main").dataset.title} · First Strike`;
}

// On a wide screen, what there is room for starts open.
const unfolded = new WeakSet();

function unfold() {
  if (!matchMedia("(min-width: 900px)").matches) return;
  for (const details of document.querySelectorAll("[data-roomy]")) {
    details.open ||= !unfolded.has(details);
    unfolded.add(details);
  }
}

let socket, timer;
let failures = 0;

function after(delay, then) {
  clearTimeout(timer);
  timer = setTimeout(then, delay);
}

function connect() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  let lines = [];
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${HERE}/live`);
  socket.onmessage = ({ data }) => {
    lines = JSON.parse(data).flatMap((piece) => (Array.isArray(piece) ? lines.slice(...piece) : piece));
    $("#offline").hidden = true;
    show(lines.join("\n"));
    if (failures && $("#notice").textContent === NO_ANSWER) notify("");
    if (failures && dialog.open && !acting) refreshForm();
    failures = 0;
    after(SILENCE, lost);
  };
  socket.onclose = lost;
  after(SILENCE / 4, lost);
}

function lost() {
  $("#offline").hidden = false;
  after(Math.min(250 * 2 ** failures++, 3000), connect);
  // A socket cannot tell us that the link has been withdrawn.
  fetch(HERE, { method: "HEAD" }).then((answer) => answer.status === 404 && location.reload(), () => {});
}

// A phone that has been asleep, or has changed its network, may hold a socket that is dead.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);

// Acting.

let acting = false;
let givenUp = false; // on the action that is being sent
let deafUntil = 0;
let formsAsked = 0;
let guessed = false; // whom the open form has ticked

async function post(what, body) {
  let answer, text;
  try {
    answer = await fetch(`${HERE}/${what}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(15000),
    });
    text = await answer.text();
  } catch {
    text = NO_ANSWER;
  }
  if (answer?.status === 202) return sendAgain(what, body);
  if (answer?.ok) return text;
  notify(text);
  return null;
}

// It keeps its stamp, so it is done only if nothing that the player can see happens first.
async function sendAgain(what, body) {
  notify("Sending… Tap here to cancel.", true);
  await new Promise((resolve) => setTimeout(resolve, RESEND));
  if (!givenUp) return post(what, body);
  notify("Cancelled: that was not done.", true);
  return null;
}

async function act(line, stamp) {
  acting = true;
  givenUp = false;
  formsAsked++;
  const said = await post("act", { line, stamp });
  acting = false;
  deafUntil = performance.now() + DOUBLE_TAP;
  if (said !== null) {
    dialog.close();
    notify(said);
  } else if (dialog.open) {
    refreshForm();
  }
}

const takenWords = () => [...dialog.querySelectorAll(":checked")].map((each) => each.value);

async function fetchForm(verb, words) {
  const asked = ++formsAsked;
  const html = await post("form", { verb, words });
  return html && asked === formsAsked ? parsed(html) : null;
}

async function openForm(verb) {
  const form = await fetchForm(verb, []);
  if (!form) return;
  notify("");
  guessed = true;
  typedDice.clear();
  dialog.replaceChildren(form);
  dialog.showModal();
  $(".rows :checked")?.focus();
}

async function refreshForm() {
  // The verb keeps the list from being empty, which would mean that nothing was chosen yet.
  const { verb } = $("form").dataset;
  const form = await fetchForm(verb, [verb, ...takenWords()]);
  if (!form || !dialog.open) return;
  morph($("form"), form);
  for (const box of diceBoxes()) box.value ||= typedDice.get(box.name) ?? "";
}

// Real dice. They are kept here by the name of their box, which may go and come back.

const typedDice = new Map();
const diceBoxes = () => [...dialog.querySelectorAll(".dice input")];

dialog.addEventListener("input", ({ target }) => {
  if (isOption(target)) return;
  if (target.value) typedDice.set(target.name, target.value);
  else typedDice.delete(target.name);
});

// Their words; or, rather than have the machine roll in place of any, a notice and null.
function diceWords() {
  const boxes = diceBoxes();
  const homeless = [...typedDice].find(([name]) => !boxes.some((box) => box.name === name));
  if (homeless) {
    typedDice.delete(homeless[0]);
    notify(`Your ${homeless[1]} was for other dice, and is dropped. Check them, and tap again.`);
    return null;
  }
  const filled = boxes.filter((box) => box.value);
  if (filled.some((box, place) => box !== boxes[place])) {
    notify("Fill in your dice from the top, with no gap.");
    return null;
  }
  const faces = filled.filter((box) => !box.dataset.plus).map((box) => box.value);
  const totals = filled.filter((box) => box.dataset.plus).map((box) => +box.value + +box.dataset.plus);
  return [faces.length ? `roll=${faces}` : "", totals.length ? `total=${totals}` : ""];
}

// The second half of a double tap on Attack must not land on Strike, nor that of Strike on End turn.
let lastTap = { at: 0 };

function isDoubleTap(event) {
  const { at, x, y } = lastTap;
  const near = Math.hypot(event.clientX - x, event.clientY - y) < 24;
  const soon = performance.now() < Math.max(at + DOUBLE_TAP, deafUntil);
  lastTap = { at: performance.now(), x: event.clientX, y: event.clientY };
  return event.detail > 0 && near && soon;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (acting && (event.target.id === "notice" || button?.matches("[data-close]"))) givenUp = true;
  if (!button && event.target !== dialog) return;
  if (isDoubleTap(event) || acting) return event.preventDefault();
  if (!button || "close" in button.dataset) dialog.close();
  else if (button.dataset.form) openForm(button.dataset.form);
  else if (button.dataset.line) act(button.dataset.line, $("main").dataset.stamp);
});

dialog.addEventListener("cancel", () => (givenUp = true));

dialog.addEventListener("change", ({ target }) => {
  if (target.type === "checkbox") {
    // The tick that a form opens with is only a guess, so the first tap replaces it.
    if (guessed) for (const box of dialog.querySelectorAll("[type=checkbox]")) box.checked &&= box === target;
    guessed = false;
  }
  if (isOption(target)) refreshForm();
});

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const dice = diceWords();
  if (!dice) return;
  const words = [form.dataset.verb, ...takenWords(), ...dice];
  if (!acting) act(words.filter(Boolean).join(" "), form.dataset.stamp);
});

entitle();
unfold();
connect();
