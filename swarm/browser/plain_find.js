// The shown elements that bear a name, disabled ones too. `rank` says how closely: 0 is to the letter.
([helpers, { name, roles, row, rows }]) => {
  const { elements, nameOf, roleOf, isShown, isOperable, closest, cssPath, refFor, tidy } = helpers;
  const DECORATION = /^[\s*›»‹«→←\p{Extended_Pictographic}\p{Co}\ufe0f]+|([\s:*…›»‹«→←\p{Extended_Pictographic}\p{Co}\ufe0f]|\.\.\.|\((required|optional)\))+$/giu;
  const fold = (text) => tidy(text, 2000).normalize("NFKC").toLowerCase().replace(/[‘’]/g, "'");
  const bare = (text) => fold(text).replace(DECORATION, "") || fold(text);
  const HEADING = "h1,h2,h3,h4,h5,h6,[role=heading]";
  const CONTROL = "a[href],button,input:not([type=hidden]),select,textarea,[role][aria-disabled=true]";

  function role(element) {
    if (roles.includes("text")) return "text";
    if (roles.includes("heading")) return element.matches(HEADING) && "heading";
    return (element.matches(CONTROL) || isOperable(element)) && roleOf(element);
  }

  function rank(element) {
    const own = roles.includes("text") ? tidy(element.textContent) : nameOf(element);
    const attribute = (key) => bare(element.getAttribute(key) ?? "") === bare(name);
    const isField = element.matches("input,select,textarea") && roleOf(element) !== "button";
    const tests = [own === name, bare(own) === bare(name), attribute("placeholder"), isField && (attribute("name") || attribute("id"))];
    return tests.indexOf(true);
  }

  // "Ann" is not the row of "Joanna".
  const words = (text) => ` ${fold(text).replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
  const inRow = (element) => !row || words(closest(element, rows)?.innerText ?? "").includes(words(row));
  const found = elements().filter((element) => {
    const its = role(element);
    return its && (!roles.length || roles.includes(its)) && rank(element) >= 0 && (isShown(element) || isOperable(element)) && inRow(element);
  });
  // A tab that holds a link of the same name is one thing to click.
  return found.filter((outer) => !found.some((inner) => inner !== outer && outer.contains(inner))).slice(0, 200).map((element) => ({
    ref: refFor(element) ?? "",
    role: role(element),
    name: role(element) === "text" ? tidy(element.textContent) : nameOf(element),
    rank: rank(element),
    path: cssPath(element),
    row: tidy(closest(element, rows)?.innerText, 40),
  }));
}
