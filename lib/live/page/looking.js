// Ways to look: another buffer, another exposure, and a pinned picture beside the present one.
import {byId, clamp, onKeys, setChoices, setText} from "./dom.js";
import {order, wishesAhead} from "./orders.js";

const EXPOSURE_STEP = 0.5;

const buffer = byId("buffer");
const exposure = byId("exposure");
const wipe = byId("wipe");

function showStops() {
    setText("stops", `${exposure.valueAsNumber > 0 ? "+" : ""}${exposure.valueAsNumber.toFixed(1)}`);
}

function expose(stops) {
    if (exposure.matches(":disabled")) return;
    exposure.value = stops;
    showStops();
    order({exposure : exposure.valueAsNumber});
}

function showNextBuffer() {
    if (buffer.matches(":disabled") || buffer.length < 2) return;
    buffer.selectedIndex = (buffer.selectedIndex + 1) % buffer.length;
    order({buffer : buffer.value});
}

function showWipe() {
    byId("pinned").style.clipPath = `inset(0 ${100 - wipe.valueAsNumber}% 0 0)`;
    byId("divider").style.left = `${wipe.valueAsNumber}%`;
}

function togglePin() {
    const [picture, pinned] = [ byId("picture"), byId("pinned") ];
    const pins = pinned.hidden && !byId("frame").hidden;
    if (pins)
        Object.assign(pinned, {width : picture.width, height : picture.height})
            .getContext("2d")
            .drawImage(picture, 0, 0);
    pinned.hidden = wipe.hidden = byId("divider").hidden = !pins;
    byId("pin").setAttribute("aria-pressed", pins);
    showWipe();
}

byId("divider").onpointerdown = event => {
    event.stopPropagation();
    byId("divider").setPointerCapture(event.pointerId);
};
byId("divider").onpointermove = event => {
    if (!byId("divider").hasPointerCapture(event.pointerId)) return;
    const box = byId("frame").getBoundingClientRect();
    wipe.value = 100 * clamp((event.clientX - box.left) / box.width, [ 0, 1 ]);
    showWipe();
};
buffer.onchange = () => order({buffer : buffer.value});
exposure.oninput = () => expose(exposure.valueAsNumber);
byId("stops").onclick = () => expose(0);
byId("pin").onclick = togglePin;
wipe.oninput = showWipe;
onKeys({
    "b" : showNextBuffer,
    "p" : togglePin,
    "[" : () => expose(exposure.valueAsNumber - EXPOSURE_STEP),
    "]" : () => expose(exposure.valueAsNumber + EXPOSURE_STEP),
});

export function showLooking(state) {
    setChoices(buffer, [ [ "", "the picture" ], ...state.buffers.map(name => [name, name]) ]);
    byId("buffer-choice").hidden = state.buffers.length === 0;
    if (wishesAhead(state).length > 0) return;
    if (buffer.value !== state.buffer) buffer.value = state.buffer;
    exposure.value = state.exposure;
    showStops();
}
