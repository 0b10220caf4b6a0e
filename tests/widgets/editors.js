import { placeholder } from "@codemirror/view";
import { EditorView, basicSetup } from "codemirror";
import CodeMirror from "codemirror5";
import Quill from "quill";
import "codemirror5/lib/codemirror.css";
import "quill/dist/quill.snow.css";
import { hold, showPlain, slot } from "./host.jsx";

function field(markup) {
  slot.innerHTML = `<label>Fruit</label>${markup}`;
  return slot.lastChild;
}

showPlain({
  quill([text = ""]) {
    const editor = new Quill(field("<div></div>"), { theme: "snow", placeholder: "Tell us" });
    editor.setText(text);
    editor.on("text-change", () => hold(editor.getText().trim()));
  },
  codemirror([doc]) {
    const tell = EditorView.updateListener.of(({ state }) => hold(state.doc.toString()));
    new EditorView({ doc, parent: field("<div></div>"), extensions: [basicSetup, placeholder("Tell us"), tell] });
  },
  codemirror5([text = ""]) {
    const editor = CodeMirror.fromTextArea(Object.assign(field("<textarea></textarea>"), { value: text }));
    editor.on("change", () => hold(editor.getValue()));
  },
});
