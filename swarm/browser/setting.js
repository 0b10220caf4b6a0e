// Sets native fields from within the page. Each setter says whether the field now holds its value, and does no more.

function typeInto(css, [text = ""], types) {
  if (!selectLine([css, [...types, "number"]])) return false;
  const line = document.activeElement;
  const key = text.at(-1) ?? "Delete";
  const keyCode = text ? key.toUpperCase().charCodeAt(0) : 46;
  const strike = (type) => line.dispatchEvent(new KeyboardEvent(type, { key, keyCode, which: keyCode, bubbles: true, cancelable: true, composed: true }));
  strike("keydown");
  document.execCommand(text ? "insertText" : "delete", false, text);
  strike("keyup");
  return line.value === text;
}

function chooseIn(css, labels) {
  const list = onlyMatch(css);
  if (!(list instanceof HTMLSelectElement) || list.disabled) return false;
  const chosen = labels.map((label) => [...list.options].find((option) => option.label === label && !option.matches(":disabled")));
  if (!chosen.every(Boolean) || (chosen.length > 1 && !list.multiple)) return false;
  for (const option of list.options) option.selected = chosen.includes(option);
  for (const type of ["input", "change"]) list.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  return true;
}

function tickAs(css, value) {
  const box = onlyMatch(css);
  if (!box?.matches("input[type=checkbox]:enabled")) return false;
  // A replay uses the keyboard.
  box.focus();
  if (document.activeElement !== box) return false;
  if (box.checked !== value.length > 0) box.click();
  return true;
}

// Returns the CSS of each field that was set, up to the first that was not.
async function setFields([fields, types]) {
  const places = [];
  for (const [widget, ref, known, value] of fields) {
    // A field with no name is known by its place, which an earlier answer may have shifted.
    const css = (known.includes(":nth-of-type") && cssOfRef(ref)) || known;
    if (!{ text: typeInto, select: chooseIn, tick: tickAs }[widget](css, value, types)) break;
    // A choice may send its form, and this call would end with the document.
    if (widget !== "text") return [...places, css];
    const line = document.activeElement;
    // A framework draws its new state before the next field is touched.
    await scheduler.postTask(() => {});
    if (line.value !== value.join("") || isUnderADialog(line)) break;
    places.push(css);
  }
  return places;
}
