// Show the page that replay/page.py has written. It gets no way to the pupil's stored work.
import { closer, dialog, element } from "./dom.js";
import { tr } from "./translate.js";

export function showReplay(page) {
  const frame = element("iframe", { title: tr("Replay") });
  frame.setAttribute("sandbox", "allow-scripts");
  frame.srcdoc = page;
  frame.onload = () => frame.contentWindow.focus();
  const box = dialog("replaying", tr("Your code, line by line"), closer(tr("Close")), frame);
  // Escape is pressed inside the frame, where the dialog cannot hear it.
  const listen = ({ source }) => source === frame.contentWindow && box.close();
  addEventListener("message", listen);
  box.addEventListener("close", () => removeEventListener("message", listen));
}
