({ closest, component, cssPath, elements, isShown, tidy }) => {
  if (!document.body) return null;
  const TOKEN = /NaN|undefined|\[object \w+\]/;
  const QUOTED = "pre,code,kbd,samp,tt,blockquote,q,textarea,script,style,[contenteditable]";
  const text = document.body.innerText.slice(0, 100000).toWellFormed();
  const values = [];
  if (/html/.test(document.contentType)) {
    for (const element of elements(document.body)) {
      const own = element.localName === "input"
        ? (/text|search|email/.test(element.type) ? element.value : "")
        : [...element.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : " ")).join("");
      if (values.length >= 50 || own.length > 400 || !TOKEN.test(own) || closest(element, QUOTED) || !isShown(element)) continue;
      // An emphasised word belongs to its sentence, and a heading or link that is just the word names a topic.
      const sentence = element.matches("em,i,b,strong,span") && element.parentElement.matches("p,li") ? element.parentElement.textContent : own;
      if (/^\s*(NaN|undefined)\s*$/.test(sentence) && closest(element, "a,dt,th,h1,h2,h3,h4,option")) continue;
      // In a table of data, NaN may be the true value.
      if (sentence.trim() === "NaN" && closest(element, "td,[role=cell],[role=gridcell]")) continue;
      values.push({ text: tidy(sentence, 200), component: component(element), element: cssPath(element) });
    }
  }
  // Every trace names a line, so most pages need not be sent back whole.
  if (!/line \d|:\d+|DEBUG = True|goroutine/.test(text)) return { values, text: "", prose: "" };
  let prose = /html/.test(document.contentType) ? text : "";
  for (const block of document.querySelectorAll(QUOTED)) prose = prose.replace(block.innerText?.trim() ?? "", "");
  return { values, text, prose };
};
