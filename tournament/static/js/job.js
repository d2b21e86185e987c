// Follows a job on a progress bar, and starts the download when it is done.

const POLL_MS = 700;
const panel = document.getElementById("job");
const bar = panel.querySelector("[role=progressbar]");

function show(state) {
  for (const part of panel.querySelectorAll("[data-when]")) {
    part.hidden = !part.dataset.when.split(" ").includes(state);
  }
}

async function ask() {
  try {
    const response = await fetch(panel.dataset.status);
    if (response.ok) return await response.json();
    // Signed out, or the job has been removed: the page itself says which.
    if (response.status < 500) location.reload();
  } catch (error) {
    // The server is away, as with a 5xx.
  }
  return { state: "unreachable" };
}

async function follow() {
  const job = await ask();
  show(job.state);
  if (job.progress !== undefined) {
    const percent = Math.round(job.progress * 100);
    bar.setAttribute("aria-valuenow", percent);
    bar.firstElementChild.style.width = `${percent}%`;
  }
  if (job.state === "done") panel.querySelector("a[download]").click();
  else if (job.state !== "failed") setTimeout(follow, POLL_MS);
}

follow();
