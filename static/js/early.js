// Runs before the first paint, so that neither the theme nor the scripted controls flash.
document.documentElement.classList.add("js");
try {
  document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("vnrank-theme")) ?? "";
} catch {
  // Storage is blocked: the system's theme stands.
}
