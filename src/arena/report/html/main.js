document.title = $("title").textContent = names.join(" vs ");
$("subtitle").textContent =
  `${summary.games} of ${summary.planned} games, ${summary.rule} on ${summary.size}×${summary.size}`;
showStandings();
showNotes();
showOpenings();
showScore();
if (games.length) showGames();
else $("viewer").replaceWith("No game has been finished.");
