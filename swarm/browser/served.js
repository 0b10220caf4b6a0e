// Reads a page as the server sends it, without drawing it. Builds on lists.js.
const SERVED_PATIENCE_MS = 15000;
const UNSEEN = "script,style,template,noscript,svg";
const CHOICES_TRIED = 5;

function servedLines(root) {
  const lines = [];
  const nodes = root.ownerDocument.createTreeWalker(root, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT, (node) => (node.matches?.(UNSEEN) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT));
  for (let node; lines.length < MAX_ELEMENTS && (node = nodes.nextNode()); ) {
    const isHeld = node.matches?.("input:not([type=hidden],[type=password],[type=checkbox],[type=radio])");
    const isChosen = node.matches?.("input:checked,option[selected]");
    const line = tidy(isChosen ? `☑ ${node.name ?? node.label}` : isHeld ? node.value : node.nodeValue, 300);
    if (line) lines.push(line);
  }
  return lines;
}

// A word that several rows have and most do not, and two words of one row.
function textsToLookFor(page) {
  const rows = ["tbody tr", "h2 a,h3 a,h4 a", "li a"].map((css) => [...page.querySelectorAll(css)].filter((each) => !each.closest(CHROME))).find((found) => found.length > 2) ?? [];
  const words = rows.flatMap((row) => [...new Set(servedLines(row).join(" ").match(/\p{L}{4,}/gu))]);
  const counts = new Map();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  const word = words.find((each) => counts.get(each) > 1 && 2 * counts.get(each) < rows.length) ?? words[0];
  const phrase = rows.flatMap(servedLines).map((line) => line.match(/\p{L}{3,} \p{L}{3,}/u)?.[0]).find(Boolean);
  return [word, phrase].filter(Boolean);
}

// Where a form that is sent by GET leads with one field changed.
function linksOfForm(form, address, texts) {
  const asking = (field, value, name) => {
    const query = new URLSearchParams(new FormData(form));
    query.set(field.name, value);
    return { href: Object.assign(new URL(address), { search: query, hash: "" }).href, name: tidy(name, 60), hints: tidy(`${field.name} ${classOf(form)}`, 100) };
  };
  const choices = [...form.querySelectorAll("select[name]")].flatMap((field) => [...field.options].filter((each) => !each.selected).slice(0, CHOICES_TRIED).map((each) => asking(field, each.value, each.label)));
  const lines = [...form.querySelectorAll("input[name]")].filter((field) => ["text", "search"].includes(field.type)).slice(0, 2);
  return [...choices, ...lines.flatMap((field) => texts.map((text) => asking(field, text, field.name)))];
}

function servedLinks(page, url) {
  const root = URL.parse(page.querySelector("base[href]")?.getAttribute("href") ?? "", url);
  const resolved = (address) => (address ? URL.parse(address, root)?.href : url) ?? "";
  const links = [...page.querySelectorAll(FOLLOWABLE)].map((link) => ({ ...describeLink(link), href: resolved(link.getAttribute("href")) }));
  const asks = (form) => (form.getAttribute("method") ?? "get").toLowerCase() === "get" && !form.querySelector("textarea,[type=password],[type=file]");
  const texts = textsToLookFor(page);
  const sent = [...page.querySelectorAll("form")].filter(asks).flatMap((form) => linksOfForm(form, resolved(form.getAttribute("action")) || url, texts));
  return [...links, ...sent].filter((link) => /^https?:/.test(link.href)).slice(0, 2 * MAX_LINKS);
}

// Null if it cannot be had. A redirect to another origin is not followed.
async function served([url]) {
  const asking = new AbortController();
  const timer = setTimeout(() => asking.abort(), SERVED_PATIENCE_MS);
  try {
    const answer = await fetch(url, { headers: { Accept: "text/html,*/*;q=0.8" }, mode: "same-origin", cache: "no-store", signal: asking.signal });
    const arrival = { url: answer.url, status: answer.status };
    if (!/html/.test(answer.headers.get("content-type"))) return arrival;
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    return { ...arrival, links: servedLinks(page, answer.url), lines: servedLines(page.body), asks_for_a_password: Boolean(page.querySelector("[type=password]")) };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    asking.abort();
  }
}
