// Sends the user's wishes in their order, one at a time. Those that wait are merged where nothing is lost by
// it.
import {setText} from "./dom.js";
import {FORBIDDEN, pause, request, textOf} from "./link.js";

const RETRY_MS = 250;
const FIRST_SERVER_ERROR = 500;

// With these, runcl knows an order that comes twice because its answer was lost.
const client = 1 + Math.floor(Math.random() * 2 ** 48);
let number = 0;

// Each is {wish, isMove, isSent, version}, and stays until a state shows its effect.
let unconfirmed = [];
let isSending = false;
let onChange = () => {};

const fieldsOf = wish => Object.keys(wish).join();

function mergeSteering(first, second) {
    if (first.name !== second.name || String(first.at) !== String(second.at)) return null;
    return first.moved
               ? {steer : {...first, moved : first.moved.map((way, axis) => way + second.moved[axis])}}
               : {steer : {...first, notches : first.notches + second.notches}};
}

// One wish that does what both do, or null.
function merge(first, second, areMoves) {
    if (fieldsOf(first) !== fieldsOf(second)) return null;
    if (first.set) return {set : {...first.set, ...second.set}};
    if (first.steer) return mergeSteering(first.steer, second.steer);
    return "frame" in first || "exposure" in first || areMoves ? second : null;
}

// Returns whether runcl has answered.
async function send(entry) {
    try {
        const body = JSON.stringify(entry.wish);
        const answer = await request(`order?client=${client}&number=${number}`, {method : "POST", body});
        Object.assign(entry, {version : Number(textOf(answer))});
        setText("notice", "");
    } catch (error) {
        if (error.status === FORBIDDEN) return true;
        if (!error.status || error.status >= FIRST_SERVER_ERROR) return false;
        unconfirmed = unconfirmed.filter(other => other !== entry);
        setText("notice", error.message);
    }
    return true;
}

async function sendAll() {
    isSending = true;
    for (let entry; (entry = unconfirmed.find(other => !other.isSent));) {
        entry.isSent = true;
        number++;
        while (!await send(entry)) await pause(RETRY_MS);
        onChange(); // the state may have come before the answer
    }
    isSending = false;
}

// `isMove` marks a place of the mouse that a later one may replace.
export function order(wish, isMove = false) {
    const last = unconfirmed[unconfirmed.length - 1];
    const merged = last && !last.isSent && merge(last.wish, wish, last.isMove && isMove);
    if (merged)
        last.wish = merged;
    else
        unconfirmed.push({wish, isMove});
    if (!isSending) sendAll();
    onChange();
}

// The action follows each order, and each answer.
export function onOrders(action) {
    onChange = action;
}

// The wishes that this state does not know of.
export function wishesAhead(state) {
    unconfirmed = unconfirmed.filter(entry => !(entry.version <= state.version));
    return unconfirmed.map(entry => entry.wish);
}

// The values among them. A null takes one back.
export function valuesAhead(state) {
    return new Map(wishesAhead(state).flatMap(wish => Object.entries(wish.set || {})));
}
