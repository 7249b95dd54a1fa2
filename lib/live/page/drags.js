// What the pointer does on the stage. The keyboard can stand in for it.
import {byId, clamp, onKeys, setChoices, setText} from "./dom.js";
import {offerKey, showKeyboard} from "./keyboard.js";
import {order} from "./orders.js";
import {readAt} from "./readout.js";
import {fractionAt, middle, moveView, pixelAt, snapped, viewScale, zoomView} from "./viewer.js";

const ARROW_STEP = 8; // of the screen's pixels, or else one of the picture's
const PAN_STEP = 40;
const VIEW_ZOOM_A_NOTCH = 1.25;
const PIXELS_A_NOTCH = 100;
const LINES_A_NOTCH = 3;
const ARROWS = {
    ArrowLeft : [ -1, 0 ],
    ArrowRight : [ 1, 0 ],
    ArrowUp : [ 0, -1 ],
    ArrowDown : [ 0, 1 ]
};
const VIEW = {
    kind : "view"
};
const HINTS = {
    mouse : name => `Drag on the picture to set ${name}.`,
    orbit : name => `Drag on the picture to turn ${name}, and scroll to move it nearer.`,
    pan : name => `Drag on the picture to move ${name}, and scroll to fly in.`,
};

const stage = byId("stage");
const choice = byId("drag");
let drags = [];
let pointer = null; // its last place
let drag = null;    // one of `drags`, or VIEW

const chosenDrag = event => (!event.shiftKey && drags.find(({name}) => name === choice.value)) || VIEW;

function press(wanted) {
    if (drag) return;
    drag = wanted.kind === "mouse" && !pixelAt(pointer) ? VIEW : wanted;
    if (drag.kind === "mouse") order({mouse : [...fractionAt(pointer), true ]});
}

function release() {
    if (drag && drag.kind === "mouse") order({mouse : [...fractionAt(pointer), false ]});
    drag = null;
}

function moveTo(place) {
    const before = pointer || place;
    pointer = place;
    readAt(place);
    if (!drag || (before.x === place.x && before.y === place.y)) return;
    const [from, to] = [ fractionAt(before), fractionAt(place) ];
    if (drag === VIEW)
        moveView(place.x - before.x, place.y - before.y);
    else if (drag.kind === "mouse")
        order({mouse : [...to, true ]}, true);
    else
        order({steer : {name : drag.name, moved : [ to[0] - from[0], to[1] - from[1] ]}});
}

function turnWheel({name, kind}, notches) {
    if (kind === "orbit" || kind === "pan")
        order({steer : {name, notches, at : fractionAt(pointer)}});
    else
        zoomView(VIEW_ZOOM_A_NOTCH ** notches, pointer);
}

function follow(event) {
    const box = stage.getBoundingClientRect();
    byId("cursor").hidden = true;
    moveTo({x : event.clientX - box.left, y : event.clientY - box.top});
}

stage.addEventListener("pointerdown", event => {
    if (event.button > 1 || !event.isPrimary) return;
    follow(event);
    stage.setPointerCapture(event.pointerId);
    press(event.button === 0 ? chosenDrag(event) : VIEW);
});
stage.addEventListener("pointermove", event => event.isPrimary && follow(event));
for (const type of ["pointerup", "lostpointercapture"]) stage.addEventListener(type, release);
stage.addEventListener("pointerleave", () => byId("cursor").hidden && readAt(null));
stage.addEventListener("wheel", event => {
    event.preventDefault();
    follow(event);
    const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? PIXELS_A_NOTCH : LINES_A_NOTCH;
    // With Shift, browsers turn the wheel sideways.
    turnWheel(chosenDrag(event), -(event.deltaY || (event.shiftKey ? event.deltaX : 0)) / notch);
}, {passive : false});

function moveCursor([ right, down ]) {
    const step = Math.max(viewScale(), ARROW_STEP);
    const from = byId("cursor").hidden ? snapped(middle()) : pointer;
    moveTo({
        x : clamp(from.x + right * step, [ 0, stage.clientWidth ]),
        y : clamp(from.y + down * step, [ 0, stage.clientHeight ]),
    });
    Object.assign(byId("cursor").style, {left : `${pointer.x}px`, top : `${pointer.y}px`});
    byId("cursor").hidden = false;
}

stage.addEventListener("keydown", event => {
    if (event.ctrlKey || event.metaKey || event.altKey || offerKey(event)) return;
    const arrow = ARROWS[event.key];
    const notches = {PageUp : 1, PageDown : -1}[event.key];
    if (!arrow && !notches && event.key !== "Enter") return;
    event.preventDefault();
    if (arrow && event.shiftKey)
        moveView(-arrow[0] * PAN_STEP, -arrow[1] * PAN_STEP);
    else
        moveCursor(arrow || [ 0, 0 ]);
    if (notches) turnWheel(chosenDrag(event), notches);
    if (event.key === "Enter") press(chosenDrag(event));
});
stage.addEventListener("keyup", event => event.key === "Enter" && release());
stage.addEventListener("blur", () => {
    release();
    byId("cursor").hidden = true;
});

function showHint() {
    const {name, kind} = chosenDrag({});
    setText("drag-hint", name ? `${HINTS[kind](name)} With Shift, the view moves instead.` : "");
}

choice.onchange = showHint;
onKeys({
    d : () => {
        choice.selectedIndex = (choice.selectedIndex + 1) % choice.length;
        showHint();
    },
});

// With null, while runcl is out of reach, only the view can be moved.
export function showDrags(state) {
    drags = state ? state.drags : [];
    if (state) setChoices(choice, [...drags.map(({name}) => [name, name]), [ "", "the view" ] ]);
    byId("drag-choice").hidden = drags.length === 0;
    showHint();
    showKeyboard(state && state.keyboard);
}
