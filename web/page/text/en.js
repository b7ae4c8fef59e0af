/** @typedef {(text: string) => string} Of */
/** @typedef {(count: number) => string} OfCount */
/** @typedef {(first: string, second: string) => string} OfTwo */

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {OfCount} */
const fifthMoves = (count) => counted(count, "fifth move");

/** The library's wording of these is for the command line. @type {Record<string, (values: Record<string, string>) => string>} */
const REWORDED = {
  invalid_text: ({ charset }) => `its text is not valid ${charset}`,
  missing_character: ({ charset, character }) =>
    `${charset} has no ${character}, so choose another character set`,
};

export const en = {
  /** @type {(causes: import("../engine/messages.js").Cause[]) => string} */
  causes: (causes) =>
    causes.map(({ code, values, text }) => REWORDED[code]?.(values) ?? text).join(": "),
  /** @type {(sentences: string[]) => string} */
  sentences: (sentences) => sentences.join(" "),

  // The frame
  menu: { new: "New", open: "Open", save: "Save", settings: "Settings" },
  mode: "What to do",
  modes: {
    analyse: "Analyse",
    book: "Book",
    play: "Play",
    review: "Review",
    solve: "Solve",
    puzzles: "Puzzles",
    setup: "Set up",
    tools: "Tools",
  },
  rule: "Rule",
  rules: {
    freestyle: "Freestyle",
    standard: "Standard",
    renju: "Renju",
    caro: "Caro",
    "caro-six": "Caro six",
  },
  size: "Board size",
  colours: { black: "Black", white: "White" },
  /** @type {Of} */
  toMove: (colour) => `${colour} to move`,
  endings: {
    /** @type {Of} */
    five: (colour) => `${colour} wins`,
    /** @type {Of} */
    foul: (colour) => `${colour} wins by a foul`,
    draw: () => "A draw",
  },
  /** @type {(name: { code: string, romaji: string, kanji: string }) => string} */
  openingName: ({ code, romaji }) => `${code} ${romaji}`,
  boardLabel: "The board. The arrow keys choose a point, and Enter plays there.",
  empty: "empty",
  forbidden: "forbidden",
  tapAgain: "Tap again to play",
  dismiss: "Dismiss",
  close: "Close",
  stop: "Stop",
  gameOver: "The game is over",
  loading: "Opening…",
  undo: "Undo",
  redo: "Redo",
  fixedInGame: "This cannot change during a game",

  // The moves
  moves: "Moves",
  noMoves: "Place a stone on the board, or drop a record here.",
  /** @type {OfCount} */
  foldedVariations: (count) => `+ ${count} more ${count === 1 ? "variation" : "variations"}`,
  foldedLine: "+ more",
  /** @type {(number: number, count: number) => string} */
  gameOf: (number, count) => `Game ${number} of ${count}`,
  previousGame: "Previous game",
  nextGame: "Next game",
  comment: "Comment",
  promote: "Make this the main line",
  remove: "Delete from this move on",
  first: "First move",
  back: "Previous move",
  forward: "Next move",
  last: "Last move",
  pass: "Pass",

  // Analysing
  engine: "Engine",
  engineOff: "The engine is off",
  even: "Even",
  /** @type {Of} */
  hasWon: (colour) => `${colour} has won`,
  win: "win",
  loss: "loss",
  /** @type {Of} */
  whoseChances: (colour) => `The tiles on the board show ${colour}'s chances.`,
  signs: {
    rate: "Wuzi's estimate for the side that plays here. The best move is blue.",
    win: "The side that plays here wins, and makes five with its third move.",
    loss: "The side that plays here loses, to a five in three moves.",
    foul: "A point that is forbidden to Black.",
    branch: "A move that the record has next.",
    label: "A label that the record's author wrote.",
    shape: "A shape that the author drew.",
    ring: "A move that the author marked.",
    judgement:
      "A review's sign: ?! is an inaccuracy, ? a mistake, ?? a blunder and ! the only move.",
  },
  /** @type {(colour: string, moves: number) => string} */
  winsIn: (colour, moves) => `${colour} wins in ${moves}`,
  /** @type {(depth: number, speed: number) => string} */
  depth: (depth, speed) => `Depth ${depth} · ${speed} kN/s`,
  /** @type {OfCount} */
  deeper: (depth) => `Depth ${depth} · Go deeper`,
  threat: "Show threat",
  ifPass: "After a pass:",
  restrict: "Restrict",
  restrictions: { exclude: "Leave out", only: "Only" },
  restrictHint: "Choose the first moves on the board.",
  ifRestricted: "Restricted:",
  setUp: "Set up",
  setUpHint: "Choose a point to place a stone, or a stone to lift it.",
  stoneToPlace: "Stone to place",
  sideToMove: "Side to move",
  done: "Done",
  clear: "Clear",
  cancel: "Cancel",

  // The tools, and pictures
  signToPlace: "Sign to place",
  tools: {
    letter: "Letter",
    number: "Number",
    text: "Text",
    triangle: "Triangle",
    square: "Square",
    circle: "Circle",
    cross: "Cross",
  },
  transforms: {
    anticlockwise: "Turn anticlockwise",
    clockwise: "Turn clockwise",
    "half-turn": "Turn half way round",
    "left-right": "Mirror left and right",
    "top-bottom": "Mirror top and bottom",
  },
  clearSigns: "Clear the signs",
  toolsHint:
    "Choose a point to give it the sign, and again to take it away. A turn moves the whole record.",
  style: "Style",
  styles: { colour: "Colour", print: "Print" },
  part: "Board",
  parts: { whole: "Whole", stones: "Cropped" },
  caption: "Names and comment",
  /** @type {OfCount} */
  fromMove: (number) => `From move ${number}`,
  firstNumber: "First number",

  // The book
  bookHeadings: {
    move: "Move",
    worth: "Chances",
    games: "Games",
    results: ["Black won", "White won"],
  },
  explore: "Explore",
  sources: { book: "The book", file: "This file" },
  player: "Player",
  draw: "draw",
  imported: "This result was imported, and Wuzi has not proved it.",
  /** @type {Of} */
  asImported: (outlook) => `${outlook} (imported)`,
  /** @type {(black: number, draws: number, white: number) => string} */
  results: (black, draws, white) => `Black won ${black}, ${draws} drawn, White won ${white}`,
  noKnownMoves: {
    book: "The book has no move here. Analyse the position, or open some games and add them.",
    file: "This file has no move here. Open a collection or a library to explore it.",
  },
  bookComment: "The book's note",
  labelPoint: "Label a point",
  /** @type {Of} */
  labelOf: (point) => `Label of ${point}`,
  addToBook: "Add to the book",
  /** @type {(games: number, positions: number) => string} */
  addedToBook: (games, positions) =>
    `The book has gained ${counted(games, "game")} and ${counted(positions, "position")}.`,
  /** @type {Of} */
  notInBook: (cause) => `The analysis is not being kept: ${cause}`,
  prepareFor: "Prepare for",
  /** @type {Of} */
  boardRule: (rule) => `The board's rule is ${rule}.`,
  /** @type {(counts: number[]) => string} */
  placeStones: (counts) =>
    `Place ${counts.join(" or ")} ${counts[1] ? "stones" : "stone"} to prepare.`,
  fourthHeadings: ["Fourth", "Sound", "Choice", "Then"],
  soundHint: "A fifth move is sound if it leaves Black 40% or more.",
  choicesHint: "These are the chances of the player who chooses.",
  swap: "Swap",
  /** @type {Of} */
  offerCount: (count) => `Offer ${count}`,
  /** @type {Of} */
  askCount: (count) => `Ask for ${count}`,
  /** @type {Of} */
  takeSide: (colour) => `Take ${colour}`,
  goDeeper: "Go deeper",

  // Playing
  youPlay: "You play",
  seats: { first: "First", second: "Second" },
  level: "Level",
  /** @type {OfCount} */
  levelChoice: (level) => `${level}${{ 1: " · beginner", 10: " · full strength" }[level] ?? ""}`,
  /** @type {OfCount} */
  levelName: (level) => `Level ${level}`,
  openingRule: "Opening rule",
  freeOpening: "None",
  openingRules: {
    swap2: "Swap2",
    swap1: "Swap1",
    pro: "Pro",
    "long-pro": "Long Pro",
    "taraguchi-10": "Taraguchi-10",
    "soosorv-8": "Soosorv-8",
    yamaguchi: "Yamaguchi",
    rif: "RIF",
  },
  openingGuides: {
    swap2:
      "Standard gomoku. After three stones, the second player takes a colour or adds two more.",
    swap1: "Freestyle gomoku. After one stone, the second player takes a colour.",
    pro: "Standard gomoku. Black starts on the centre, and plays next outside the central 5×5.",
    "long-pro":
      "Standard gomoku. Black starts on the centre, and plays next outside the central 7×7.",
    "taraguchi-10":
      "Renju. A swap may follow each of five stones, or Black offers ten fifth moves.",
    "soosorv-8":
      "Renju. Swaps may follow stones 3 and 4, and White asks for up to eight fifth moves.",
    yamaguchi:
      "Renju. The opener places three stones and names the number of fifth moves. A swap may follow.",
    rif: "Renju. A swap may follow three stones, and Black offers two fifth moves.",
  },
  startFrom: "Start from",
  starts: { empty: "Empty board", here: "This position" },
  startGame: "Start the game",
  startFirst: "Start a game first, or choose Analyse to place stones freely.",
  exploreElsewhere: "This game is over. Choose Analyse to try other moves.",
  newGame: "New game",
  you: "You",
  /** @type {OfCount} */
  engineName: (level) => `Wuzi level ${level}`,
  /** @type {Of} */
  youAre: (colour) => `You are ${colour}`,
  yourMove: "Your move",
  thinking: "Wuzi is thinking…",
  youWon: "You won!",
  youLost: "Wuzi won",
  youResigned: "You resigned",
  takeBack: "Take back",
  hint: "Hint",
  /** @type {Of} */
  hintIs: (action) => `Hint: ${action}`,
  resign: "Resign",
  resignWarning: "Wuzi will win this game.",
  /** @type {Of} */
  isForbidden: (point) => `${point} is forbidden to Black.`,
  stoneColours: { black: "black", white: "white" },
  /** @type {(number: number, colour: string, zone: string) => string} */
  place: (number, colour, zone) => `Place stone ${number}, a ${colour} one, ${zone}`,
  /** @type {(inside?: number, outside?: number) => string} */
  zone: (inside, outside) => {
    if (inside) return inside === 1 ? "on the centre" : `in the central ${inside}×${inside}`;
    return outside ? `outside the central ${outside}×${outside}` : "anywhere";
  },
  /** @type {OfCount} */
  offer: (left) => `Offer fifth moves: ${left} to go`,
  badOffer: "That point is offered already, or is symmetric to an offer.",
  tasks: {
    choose: "Choose your colour",
    count: "How many fifth moves must Black offer?",
    pick: "Keep one of the offered fifth moves",
  },
  /** @type {OfCount} */
  offersDue: (count) => `Black will offer ${fifthMoves(count)}.`,
  /** @type {Of} */
  nextStone: (colour) => `The next stone is ${colour}.`,
  afterAdding: "If you add two stones, Wuzi chooses its colour.",
  thenWuzi: {
    place: "Wuzi then places the next stone.",
    choose: "Wuzi may then swap colours.",
    count: "Wuzi then names the number of fifth moves.",
    offer: "Wuzi then offers its fifth moves.",
    pick: "Wuzi then keeps one of your offers.",
  },
  wuzi: {
    /** @type {Of} */
    placed: (points) => `Wuzi placed ${points}.`,
    /** @type {Of} */
    offered: (points) => `Wuzi offered ${points}.`,
    /** @type {Of} */
    kept: (point) => `Wuzi kept ${point} as the fifth move.`,
    /** @type {Of} */
    swapped: (colour) => `Wuzi swapped, and is ${colour}.`,
    /** @type {Of} */
    stayed: (colour) => `Wuzi stayed ${colour}.`,
    added: "Wuzi chose to add two stones.",
    /** @type {Of} */
    counted: (count) => `Wuzi called for ${fifthMoves(Number(count))}.`,
  },
  /** @type {Of} */
  takeColour: (colour) => `Swap to ${colour}`,
  /** @type {Of} */
  keepColour: (colour) => `Stay ${colour}`,
  addTwo: "Add two stones",
  /** @type {Of} */
  offerMany: (count) => `Offer ${count} fifth moves`,

  // Reviewing
  reviewHint: "Wuzi judges each move of the main line, and finds where the game was lost.",
  nothingToReview: "Play a game or open a record, and Wuzi will find its mistakes.",
  startReview: "Review the game",
  reviewAgain: "Review again",
  graph: "Black's chances through the game",
  /** @type {(black: number, white: number) => string} */
  faultCounts: (black, white) => `Mistakes: ${black} by Black, ${white} by White`,
  /** @type {(judged: number, total: number) => string} */
  judging: (judged, total) => `Reviewing: ${judged} of ${total} moves`,
  /** @type {(judged: number, total: number, counts: string) => string} */
  judgedSoFar: (judged, total, counts) => `Only ${judged} of ${total} moves are judged. ${counts}`,
  labels: {
    inaccuracy: "Inaccuracy",
    mistake: "Mistake",
    blunder: "Blunder",
    "missed win": "Missed win",
    "only move": "The only move",
  },
  losingMove: "The losing move",
  proof: "Proof:",
  nextMistake: "Next mistake",
  showBetter: "Show the better move",
  /** @type {OfTwo} */
  betterIs: (point, outlook) => `Better is ${point}: ${outlook}.`,
  /** @type {OfTwo} */
  verdict: (label, better) => `${label}. Better is ${better}.`,
  bestLine: "Its line:",
  tryAgain: "Try again",
  backToGame: "Back to the game",
  /** @type {OfTwo} */
  findBetter: (colour, point) => `Find a better move for ${colour} than ${point}.`,
  checking: "Checking your move…",
  /** @type {Of} */
  goodTry: (rate) => `A good move: ${rate}.`,
  /** @type {Of} */
  badTry: (rate) => `There is better. That leaves ${rate}.`,

  // Solving
  solveHint:
    "Prove a win for the side to move: by fours alone (VCF), or by threes and fours (VCT).",
  kinds: { fours: "VCF", threats: "VCT" },
  /** @type {Of} */
  find: (kind) => `Find a ${kind}`,
  solving: "Solving…",
  /** @type {OfTwo} */
  proved: (kind, outlook) => `${kind}: ${outlook}`,
  /** @type {Of} */
  forcedFoul: (point) => `Black cannot block at ${point}, which is forbidden.`,
  /** @type {OfTwo} */
  noWin: (colour, kind) => `${colour} has no ${kind}`,
  undecided: "No win was found, and none was ruled out",
  nextMove: "Step forward",
  attackHint: "The winning move is marked. Play it, or step forward.",
  /** @type {Of} */
  defendHint: (colour) =>
    `Try any defence for ${colour}, and Wuzi answers it. The tiles say how long each lasts.`,

  // Puzzles
  whichPuzzles: "Which puzzles",
  /** @type {Of} */
  shippedPuzzles: (rule) => `${rule} puzzles`,
  ownPuzzles: "From my games",
  /** @type {OfCount} */
  repeatPuzzles: (count) => `To repeat (${count})`,
  difficulty: "Difficulty",
  anyGrade: "All grades",
  /** @type {Of} */
  grade: (grade) => `Grade ${grade}`,
  /** @type {(number: number, count: number) => string} */
  puzzleOf: (number, count) => `Puzzle ${number} of ${count}`,
  /** @type {(solved: number, count: number) => string} */
  solvedCount: (solved, count) => `${solved} of ${count} solved`,
  failedBefore: "You missed this one before",
  solvedBefore: "You have solved this one",
  /** @type {Of} */
  toWin: (colour) => `${colour} to play and win`,
  /** @type {Of} */
  toWinByFours: (colour) => `${colour} to win by fours (VCF)`,
  /** @type {(colour: string, moves: number) => string} */
  toWinWithin: (colour, moves) => `${colour} to make five in ${counted(moves, "move")}`,
  /** @type {Of} */
  toDefend: (colour) => `${colour} to play and defend`,
  cannotJudge: "Wuzi cannot judge this one",
  unstatedTask: "The file does not say what is asked, so Wuzi asks for a win.",
  provingPuzzle: "Wuzi is checking that this has an answer. You can begin.",
  howToWin: {
    fours: "Every move must make a four.",
    threats: "Keep up the threats, with threes and fours.",
    any: "Any move that wins counts.",
  },
  /** @type {OfCount} */
  takesMoves: (moves) => `It can be done in ${counted(moves, "move")}.`,
  /** @type {Of} */
  stopTheWin: (colour) =>
    `${colour} threatens to win. Find the move that leaves it no win by threes and fours (VCT).`,
  refusals: {
    unsupported:
      "It is a title page, or it asks for something other than a win or a defence, such as marking points.",
    unsound:
      "Wuzi has proved that this cannot be done as asked, so it cannot judge it. The puzzle may be flawed, or meant for another rule.",
    "too hard": "Wuzi proved no answer in the time that it has, so it cannot judge this one.",
  },
  /** @type {OfTwo} */
  rightMove: (colour, point) => `Right, that wins. ${colour} answers ${point}. Go on.`,
  puzzleSolved: "Solved!",
  /** @type {Of} */
  noWinLeft: (colour) => `${colour} has no win by threats now.`,
  /** @type {OfCount} */
  shorterWin: (moves) => `There is also a win in ${moves}.`,
  comesBack: "This puzzle will come back later.",
  winKinds: { fours: "win by fours (VCF)", threats: "win by threats (VCT)", any: "win" },
  /** @type {OfCount} */
  winWithin: (moves) => `win within ${counted(moves, "move")}`,
  /** @type {OfTwo} */
  losesTo: (point, outlook) => `${point} loses: ${outlook}, as the board shows.`,
  /** @type {Of} */
  noFour: (point) => `${point} makes no four, so it is no VCF.`,
  /** @type {Of} */
  noThreat: (point) => `${point} makes no threat, so your opponent gets a free move.`,
  /** @type {(defence: string, colour: string, win: string) => string} */
  stoppedBy: (defence, colour, win) => `${defence} stops that. ${colour} then has no ${win}.`,
  /** @type {(point: string, colour: string, win: string) => string} */
  stoppedAfter: (point, colour, win) =>
    `After ${point} and the best defence, ${colour} has no ${win}.`,
  /** @type {OfTwo} */
  otherWin: (point, win) =>
    `${point} wins too, but a ${win} is asked for. It does not count against you.`,
  /** @type {Of} */
  undecidedMove: (point) =>
    `Wuzi could prove ${point} neither right nor wrong. It does not count against you.`,
  hintRegion: "There is a right move in the shaded square.",
  /** @type {Of} */
  answerIs: (line) => `The answer is ${line}.`,
  showAnswer: "Show the answer",
  skipPuzzle: "Skip",
  nextPuzzle: "Next puzzle",
  analysePuzzle: "Analyse it",
  thePuzzle: "the puzzle",
  noPuzzles: {
    set: "No new puzzle is left here. Choose another grade, or other puzzles.",
    own: "There are none yet. Review one of your games, and choose “Make puzzles”.",
    repeats: "There is nothing to repeat. A puzzle that you miss is kept here.",
    file: "That was the file's last puzzle.",
  },
  makePuzzles: "Make puzzles",
  findingPuzzles: "Looking for missed wins and only defences…",
  /** @type {OfCount} */
  puzzlesMade: (count) => `This game gives ${counted(count, "puzzle")}.`,
  noPuzzleInGame: "Wuzi found no missed win in this game, and no position with only one defence.",
  /** @type {Of} */
  progressFailed: (cause) => `Your progress in puzzles is not being kept: ${cause}`,
  newerProgress: "it was saved by a newer Wuzi",

  // Files
  dialogs: {
    picture: "Picture",
    open: "Open",
    encoding: "Which character set?",
    label: "Label",
    signs: "What the signs mean",
    resign: "Resign the game?",
    delete: "Delete the study?",
    games: "Choose a game",
    save: "Save and share",
    settings: "Settings",
  },
  pickFile: "Choose a file",
  dropHint: "Wuzi reads SGF, RenLib, Piskvork, Yixin, renju.net and more.",
  pasteHint: "Paste a record, a link or moves",
  openText: "Open the text",
  theText: "the text",
  theStudy: "the study",
  recentStudies: "Your studies",
  noStudies: "Whatever you play or open is saved, and listed here.",
  untitled: "Empty board",
  diagram: "Diagram",
  showMore: "Show more",
  title: "Title",
  rename: "Rename",
  export: "Export",
  delete: "Delete",
  /** @type {Of} */
  deleteWarning: (title) => `“${title}” will be gone for good, with all its moves and comments.`,
  /** @type {OfCount} */
  gameCount: (count) => counted(count, "game"),
  previousPage: "Previous page",
  nextPage: "Next page",
  filter: "Name, player, event or number",
  /** @type {OfCount} */
  moveCount: (count) => (count === 1 ? "1 move" : `${count} moves`),
  /** @type {(first: number, last: number, count: number) => string} */
  listed: (first, last, count) => `${first}–${last} of ${count}`,
  encodingHint: "This file's text is not Unicode. Choose the set in which it reads well.",
  encoding: "Character set",
  stillGarbled:
    "Some text is not valid in this set. The moves are sound, but that text cannot be saved for other programs.",
  openAsShown: "Open with this set",
  libraryEncoding: "RenLib's character set",
  encodings: {
    "utf-8": "Unicode",
    gb18030: "简体中文 (GBK)",
    big5: "繁體中文 (Big5)",
    shift_jis: "日本語 (Shift JIS)",
    "euc-kr": "한국어 (EUC-KR)",
    "windows-1251": "Кириллица",
    "windows-1252": "Western",
  },
  share: "Share",
  copyLink: "Copy the link",
  copyMoves: "Copy the moves",
  copied: "Copied.",
  copiedLineOnly:
    "Copied. A link holds this line only: comments, marks and other variations stay behind.",
  copiedLinkInstead: "Moves alone would leave out the diagram, so its link was copied instead.",
  copiedWithoutSize: "Copied. Moves do not give the size of the board, as the link does.",
  nothingToCopy: "there are no moves on the board",
  savedAlready: "Wuzi saves every change by itself. You will find this study under Open.",
  saveByHand: "This study could not be saved. Download it as a Wuzi study to keep all of it.",
  scope: "Games",
  scopes: { all: "All", one: "This one" },
  studyFile: "Wuzi study",
  formatsHint:
    "SGF keeps variations, comments and the review. Piskvork gets the line on the board.",
  onlyStudyFile: "The other formats need the engine. A Wuzi study can be opened here later.",
  download: "Download",
  formats: { sgf: "SGF", psq: "Piskvork", lib: "RenLib" },
  picture: "Picture",
  /** @type {(losses: string[]) => string} */
  dropped: (losses) => `Saved without what this format cannot hold: ${losses.join(", ")}`,
  /** @type {Of} */
  noRule: (rule) => `The record names no rule, so it is shown as ${rule}.`,

  // Settings
  settings: {
    language: "Language",
    theme: "Theme",
    rows: "Count rows",
    numbers: "Move numbers",
    lines: "Lines to analyse",
    confirm: "Confirm a tap",
  },
  automatic: "Automatic",
  themes: { light: "Light", dark: "Dark" },
  rows: { bottom: "From the bottom", top: "From the top" },
  switches: { on: "On", off: "Off" },
  keysTitle: "Keys",
  keys: {
    "← →": "Back and forward",
    "↑ ↓": "Other variations",
    "Home End": "First and last move",
    "Ctrl Z": "Undo, and with Shift redo",
    "[ ]": "Previous and next game",
    B: "Play the best move",
    X: "Show the threat",
    Delete: "Delete from this move on",
    Tab: "Reach the board, for the arrows and Enter",
  },

  // Faults
  engineRestarted: "The engine had stopped, and is running again.",
  engineAway: "The engine is not running. Check your connection, and Wuzi will try again.",
  serverStopped: "Wuzi has stopped. Run “wuzi web” again, and this page will go on.",
  savedSoFar: "Your work is saved.",
  /** @type {Of} */
  notSaved: (cause) =>
    `Your latest work is not saved${cause && ` (${cause})`}. Download it to keep it.`,
  downloadStudy: "Download the study",
  leaveUnsaved: "This study could not be saved. Leave it, and lose the changes?",
  notLeft: "the study on the board is not saved",
  /** @type {Of} */
  storeFailed: (cause) => `Cannot reach the saved studies: ${cause}`,
  changedElsewhere: "Another tab has changed this study. Its changes are shown now, so try again.",
  /** @type {Of} */
  badLink: (cause) => `Cannot open the link: ${cause}`,
  /** @type {Of} */
  badRule: (cause) => `These moves cannot be played under that rule: ${cause}`,
  /** @type {OfTwo} */
  cannotOpen: (name, cause) => `Cannot open ${name}: ${cause}`,
  /** @type {Of} */
  cannotSave: (cause) => `Cannot save: ${cause}`,
  notServed: "this server was given no file",
};
