// A second click on a form that is already on its way would only be refused, so it is not sent.
const PATIENCE_MS = 4000;

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || event.defaultPrevented) return;
  if (form.getAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(() => form.removeAttribute("aria-busy"), PATIENCE_MS);
});

const invalid = document.querySelector(".is-invalid");
if (invalid) invalid.focus();
