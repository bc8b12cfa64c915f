// Scroll to the start of each new answer, as Discord does after one's own command.
const timeline = document.getElementById("channel-timeline");
// The page first puts its own scroll position back, and does so again when the fonts have come.
const DELAYS = [100, 400];
let known = new Set();

function show(message) {
  timeline.scrollTop += message.getBoundingClientRect().top - timeline.getBoundingClientRect().top;
}

new MutationObserver(() => {
  const messages = [...timeline.querySelectorAll("[data-message-id]")];
  const newest = [...known].reduce((most, id) => (BigInt(id) > most ? BigInt(id) : most), 0n);
  const answer = messages.find((message) => BigInt(message.dataset.messageId) > newest);
  if (answer) {
    for (const delay of DELAYS) setTimeout(show, delay, answer);
  }
  if (messages.length) known = new Set(messages.map((message) => message.dataset.messageId));
}).observe(timeline, { childList: true, subtree: true });
