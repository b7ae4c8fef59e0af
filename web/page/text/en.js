/** @typedef {(text: string) => string} Of */
/** @typedef {(count: number) => string} OfCount */
/** @typedef {(first: string, second: string) => string} OfTwo */

export const en = {
  // The frame
  menu: { new: "New", open: "Open", save: "Save", settings: "Settings" },
  mode: "What to do",
  modes: { analyse: "Analyse", play: "Play", review: "Review", solve: "Solve", setup: "Set up" },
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

  // The moves
  moves: "Moves",
  noMoves: "Place a stone on the board, or drop a record here.",
  variations: "Variations",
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
  winMark: "W",
  lossMark: "L",
  /** @type {(colour: string, moves: number) => string} */
  winsIn: (colour, moves) => `${colour} wins in ${moves}`,
  /** @type {(depth: number, speed: number) => string} */
  depth: (depth, speed) => `Depth ${depth} · ${speed} kN/s`,
  /** @type {OfCount} */
  deeper: (depth) => `Depth ${depth} · Go deeper`,
  threat: "Show threat",
  ifPass: "After a pass:",
  setUp: "Set up",
  setUpHint: "Choose a point to place a stone, or a stone to lift it.",
  stoneToPlace: "Stone to place",
  sideToMove: "Side to move",
  done: "Done",
  clear: "Clear",
  cancel: "Cancel",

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
  starts: { empty: "An empty board", here: "This position" },
  startGame: "Start the game",
  startFirst: "Start a game first, or choose Analyse to place stones freely.",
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
  /** @type {Of} */
  isForbidden: (point) => `${point} is forbidden to Black.`,
  /** @type {(number: number, zone: string) => string} */
  place: (number, zone) => `Place stone ${number} ${zone}`,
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
  offersDue: (count) => `. Fifth moves to be offered: ${count}`,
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
  noWin: (colour, kind) => `${colour} has no ${kind}`,
  undecided: "No win was found, and none was ruled out",
  nextMove: "Step forward",
  attackHint: "The winning move is marked. Play it, or step forward.",
  /** @type {Of} */
  defendHint: (colour) =>
    `Try any defence for ${colour}, and Wuzi answers it. The marks say how long each lasts.`,

  // Files
  dialogs: {
    open: "Open a record",
    games: "Choose a game",
    save: "Save and share",
    settings: "Settings",
  },
  pickFile: "Choose a file",
  dropHint: "Or drop it on the page: SGF, RenLib, Piskvork, Yixin, renju.net and more.",
  pasteHint: "Paste a record, a link, or moves such as h8i9j8",
  openText: "Open the text",
  theText: "the text",
  filter: "Filter by player, event, date or number",
  /** @type {OfCount} */
  moveCount: (count) => (count === 1 ? "1 move" : `${count} moves`),
  /** @type {(shown: number, count: number) => string} */
  listed: (shown, count) => `${shown} of ${count}`,
  encoding: "If the text is garbled, read it as",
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
  download: "Download",
  formats: { sgf: "SGF", psq: "Piskvork", lib: "RenLib" },
  picture: "Picture",
  /** @type {Of} */
  dropped: (what) => `Saved without what this format cannot hold: ${what}`,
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
    B: "Play the best move",
    X: "Show the threat",
    Delete: "Delete from this move on",
    Tab: "Reach the board, for the arrows and Enter",
  },

  // Faults
  /** @type {Of} */
  engineDied: (cause) => `The engine stopped: ${cause}. Starting another.`,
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
