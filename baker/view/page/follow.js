// While `bake --watch` runs, loads the page again after each bake. The address keeps the view.

/** Does nothing unless the page was written with a version. */
export function followRebakes() {
    const { version } = document.documentElement.dataset;
    if (!version) return;
    addEventListener("baked", (event) => {
        if (/** @type {CustomEvent} */ (event).detail !== version) location.reload();
    });
    const poll = () => {
        const script = document.createElement("script");
        script.src = `view-version.js?${Date.now()}`;
        script.onload = script.onerror = () => {
            script.remove();
            setTimeout(poll, 500);
        };
        document.head.append(script);
    };
    poll();
}
