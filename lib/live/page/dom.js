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

// Shortcuts leave typing, the browser's own keys, and the space that presses a button alone.
export function onKeys(actions) {
    document.addEventListener("keydown", event => {
        const isTaken =
            event.target.matches(event.key === " " ? "button, input:not([type=range])" : "[type=number]");
        if (isTaken || event.ctrlKey || event.metaKey || event.altKey || !actions[event.key]) return;
        event.preventDefault();
        actions[event.key]();
    });
}
