// Choosing a file is already the wish to see it.
const source = document.getElementById("source");
source.elements.file.addEventListener("change", ({ target }) => target.files.length && source.requestSubmit());

// The Back button would bring the file back: it would win over pasted text, and choosing it again would do nothing.
addEventListener("pageshow", () => (source.elements.file.value = ""));

// Nobody should have to count lines in a text box.
document.addEventListener("click", (event) => {
  const { row } = event.target.dataset;
  if (!row) return;
  event.preventDefault();
  const box = source.elements.text;
  const end = box.value.split("\n", Number(row)).join("\n").length;
  box.setSelectionRange(end, end);
  box.focus();
  source.scrollIntoView({ block: "center", behavior: "instant" });
});
