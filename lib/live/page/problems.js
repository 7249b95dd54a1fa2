// Errors, warnings, and what takes long. They lie over the picture, and warnings can be closed.
import {byId, create, setText} from "./dom.js";

const RESCUE = "Download preset still saves your values, for --preset.";
const LOSSES = {
    disconnected :
        `runcl has ended, or the line to it is down. Start it again, and open the address that it prints. ${
            RESCUE}`,
    silent : `runcl does not answer. If you have suspended it, resume it with fg; the page then goes on. ${
        RESCUE}`,
    restarted :
        `runcl has been started again, and has a new address. Open the one that it printed. ${RESCUE}`,
};

let warnings = "";
let closedWarnings = "";

function diagnosticLine(line) {
    const [, kind = ""] = /^\S.*?: (?:fatal )?(error|warning): /.exec(line) || [];
    return create("span", {className : kind}, line);
}

function showPanel(error, diagnostics) {
    byId("problem").hidden = !error && !diagnostics;
    byId("problem").classList.toggle("failed", error !== "");
    byId("close-problem").hidden = error !== "";
    setText("error", error);
    if (byId("diagnostics").textContent !== diagnostics)
        byId("diagnostics")
            .replaceChildren(...(diagnostics.match(/[^\n]*\n|[^\n]+/g) || []).map(diagnosticLine));
}

byId("close-problem").onclick = () => {
    closedWarnings = warnings;
    showPanel("", "");
};

export function showProblems(state) {
    const diagnostics = state.diagnostics || "";
    // The count of faulty pixels changes with each frame, and is the same warning until the next save.
    const withFaults = `${diagnostics}faults ${state.saves}`;
    warnings = state.faults ? withFaults : diagnostics;
    const areClosed = !state.error && [ warnings, withFaults ].includes(closedWarnings);
    showPanel(state.error || "", areClosed ? "" : diagnostics + (state.faults || ""));
    setText("waiting", state.notice || "");
}

export function showLoss(kind, detail) {
    showPanel(LOSSES[kind], kind === "disconnected" && detail || "");
    setText("waiting", "");
}
