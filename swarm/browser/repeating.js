// Sends one account's request as another. It uses nothing else of ours: exported tests carry it.
// By name, what this page would prove its account with: cookies, storage, meta tags and hidden fields.
function tokens() {
  const found = {};
  const note = (name, value) => {
    if (value && typeof value === "object") return Object.entries(value).forEach(([key, inner]) => note(`${name}.${key}`, inner));
    if (typeof value === "string" && /^\S{8,}$/.test(value) && /[cx]srf|token|auth|session|jwt|nonce/i.test(name)) found[name] = value;
  };
  for (const pair of document.cookie.split("; ")) note(`cookie ${pair.split("=")[0]}`, unescape(pair.slice(pair.indexOf("=") + 1)));
  for (const [key, value] of [...Object.entries(localStorage), ...Object.entries(sessionStorage)]) {
    try { note(`stored ${key}`, JSON.parse(value)) } catch { note(`stored ${key}`, value) }
  }
  for (const each of document.querySelectorAll("meta[name],input[type=hidden][name]")) note(`${each.localName} ${each.name}`, each.content ?? each.value);
  return found;
}

// `write.tokens` are those of the account that made the request. None of them is sent, and no header that may be one.
// Gives the names of those that this account has nothing in place of.
async function repeat(write) {
  const ours = tokens();
  const isAgainstForgery = (name) => /[cx]srf|authenticity|(\b|_)_token|verification/i.test(name);
  const lacking = new Set();
  const swapped = (text) => Object.entries(write.tokens).reduce((result, [name, theirs]) => {
    const own = ours[name] ?? (isAgainstForgery(name) ? ours[Object.keys(ours).find(isAgainstForgery)] : undefined);
    const next = result.split(theirs).join(own ?? "").split(encodeURIComponent(theirs)).join(encodeURIComponent(own ?? ""));
    if (next !== result && !own) lacking.add(name);
    return next;
  }, text);
  const headers = {};
  for (const [name, value] of Object.entries(write.headers)) {
    const isKnown = Object.values(write.tokens).some((token) => value.includes(token));
    const isPlain = /^(content-type|accept|x-requested-with|x-http-method-override|x-inertia.*|hx-.*|next-action)$/.test(name);
    if (isKnown || isPlain) headers[name] = swapped(value);
    else if (name === "authorization" && write.authorization) headers[name] = write.authorization;
    else if (name === "authorization" || (name.startsWith("x-") && /[cx]srf|token|auth|session|key/.test(name))) lacking.add(name);
  }
  const options = { method: write.method, headers, body: swapped(write.body) || null, credentials: "include", redirect: "manual" };
  await fetch(swapped(write.url), options).then((answer) => answer.text(), () => lacking.add("an answer"));
  return [...lacking];
}
