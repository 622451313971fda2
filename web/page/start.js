// Loads the page's scripts, and says so if one does not arrive. Only a reload asks for a failed module again.
import("./main.js").catch(() => {
  document.getElementById("failure").hidden = false;
  document.getElementById("reason").textContent = "Part of this page could not be downloaded; check your connection";
  document.getElementById("retry").onclick = () => location.reload();
});
