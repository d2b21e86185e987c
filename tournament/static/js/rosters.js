// Choosing a file is already the wish to see it.
const source = document.getElementById("source");
source.elements.file.addEventListener("change", ({ target }) => target.files.length && source.requestSubmit());

// The Back button would bring the file back: it would win over pasted text, and choosing it again would do nothing.
addEventListener("pageshow", () => (source.elements.file.value = ""));
