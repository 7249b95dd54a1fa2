// Text reaches the page only as text nodes, never as markup.

export function byId(id) {
    return document.getElementById(id);
}

export function create(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

// Leaves equal text alone, so that a selection survives the next frame.
export function setText(id, text) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
}

// Rebuilds a list only if its choices have changed, so that it stays open while frames go by.
export function setChoices(select, choices) {
    const present = [...select.options ].map(option => [option.value, option.text]);
    if (JSON.stringify(present) !== JSON.stringify(choices))
        select.replaceChildren(...choices.map(([ value, text ]) => create("option", {value}, text)));
}

export const clamp = (value, [ low, high ]) => Math.min(Math.max(value, low), high);

// Space presses the button that the keyboard has come to, except on the timeline, where it always plays.
function isForControl(event) {
    if (event.target.matches("[type=text], select")) return true;
    return event.key === " " && event.target.matches("button, [type=checkbox], [type=color]") &&
           !event.target.closest("#timeline");
}

// Shortcuts leave typing, the browser's own keys, and those that a shader has taken alone.
export function onKeys(actions) {
    document.addEventListener("keydown", event => {
        const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
        if (!actions[event.key] || hasModifier || event.defaultPrevented || isForControl(event)) return;
        event.preventDefault();
        actions[event.key]();
    });
}

// A button that was clicked must not take the next space.
document.addEventListener("click", event => {
    const button = event.target.closest("button");
    if (button && event.detail > 0) button.blur();
});

// Nor may a list keep the keys after a choice with the pointer.
let usesPointer = false;
document.addEventListener("pointerdown", () => (usesPointer = true));
document.addEventListener("keydown", () => (usesPointer = false));
document.addEventListener("change",
                          event => usesPointer && event.target.matches("select") && event.target.blur());
