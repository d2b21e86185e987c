const source = document.getElementById("source");

// Choosing a file is already the wish to see it.
document.addEventListener("change", ({ target }) => target.files?.length && target.form.submit());

// The Back button would bring the file back: it would win over pasted text, and choosing it again would do nothing.
addEventListener("pageshow", () => document.querySelectorAll("[type=file]").forEach((input) => (input.value = "")));

// Files dropped anywhere are opened, or join those in the preview.
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  const input = document.querySelector("[name=more]") ?? source.elements.file;
  input.files = event.dataTransfer.files;
  input.form.submit();
});

// A cell becomes a field only when it is clicked, as a large sheet has thousands.
function edit(cell) {
  const place = [cell.closest("[data-sheet]").dataset.sheet, "cell", cell.parentElement.dataset.row, cell.dataset.column];
  const input = Object.assign(document.createElement("input"), { className: "form-control" });
  input.value = cell.textContent.replaceAll("\n", " ");
  input.addEventListener("input", () => (input.name = place.join(".")));
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault(); // Or the form's first button would be pressed.
    input.blur();
  });
  cell.replaceChildren(input);
  input.focus();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("td[data-column]") && !target.firstElementChild) edit(target);
  if (!target.dataset.mend) return;
  const [sheet, row] = target.dataset.mend.split(".");
  const cells = [...document.querySelectorAll(`[data-sheet="${sheet}"] [data-row="${row}"] [data-column]`)];
  const names = cells.filter((cell) => cell.matches(".use-player"));
  const cell = names.find((each) => !each.textContent) ?? names[0] ?? cells[0];
  if (!cell) return;
  cell.firstElementChild ? cell.firstElementChild.focus() : edit(cell);
  cell.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
});
