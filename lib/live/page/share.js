// The downloads and the command. All are of the picture that is on the screen.
import {byId, create, setText} from "./dom.js";

const REVOKE_MS = 60000;
const FEEDBACK_MS = 1500;
const INEXACT =
    "Values changed while this simulation ran, and the command keeps the last ones from frame 0. " +
    "Go back to the start to see what it renders.";

let shown = null;

function download(blob, extension) {
    const href = URL.createObjectURL(blob);
    create("a", {href, download : `${shown.name}.${extension}`}).click();
    setTimeout(() => URL.revokeObjectURL(href), REVOKE_MS);
}

async function copyCommand() {
    const {command, exact} = shown.picture;
    try {
        await navigator.clipboard.writeText(command);
        setText("notice", exact ? "" : INEXACT);
        setText("copy", "Copied");
        setTimeout(() => setText("copy", "Copy command"), FEEDBACK_MS);
    } catch (error) {
        setText("notice", "The browser refuses to copy; select the command below instead.");
    }
}

byId("download-png").onclick = () => download(shown.png, "png");
byId("download-preset").onclick = () =>
    download(new Blob([ shown.picture.preset ], {type : "application/json"}), "json");
byId("copy").onclick = copyCommand;

export function showShare(state, png) {
    if (!png) return;
    shown = {name : state.name, picture : state.picture, png};
    setText("command", state.picture.command);
    for (const button of byId("share").querySelectorAll("button")) button.disabled = false;
}
