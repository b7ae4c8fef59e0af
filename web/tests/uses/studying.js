import { LOST_GAME } from "../support.js";

export function studying(visit) {
  visit("a review finds the losing move, and it can be tried again", async (user) => {
    // White's block at l8 would have made an open four.
    await user.open("#black=h8i8j8k8&white=g8l9l10l11&first=white&moves=a5l8");
    await user.press("Review", "Review the game");
    await user.sees("#graph circle");
    await user.button("Review again").waitFor();
    await user.page.reload();
    await user.press(/1 a5/);
    await user.sees("#judgement", "The losing move");
    await user.button("Proof: l8").waitFor();

    await user.press("Try again");
    await user.has(/l11$/);
    await user.click("o15");
    await user.sees("#judgement", "There is better");
    await user.press("Try again");
    await user.click("l8");
    await user.sees("#judgement", "A good move");
  });

  visit("a review never lands on another game", async (user) => {
    await user.open(`#moves=${LOST_GAME}`);
    await user.press("Review", "Review the game");
    await user.sees("#graph .black");
    await user.open("#moves=h8h9");
    await user.press("Review");
    await user.button("Review the game").waitFor();
  });

  visit("a VCT is played out against any defence", async (user) => {
    // Black's h8 makes two open threes.
    await user.open("#black=f8g8h7h6&white=a1a4a15o15&first=black");
    await user.press("Solve", "Find a VCF");
    await user.sees("#answer", "Black has no VCF");
    await user.press("Find a VCT");
    await user.sees("#answer", "VCT: Black wins in 3");
    await user.press("Step forward");
    await user.has(/o15h8$/);
    await user.sees("#panel", "Try any defence");
    await user.click("o1");
    await user.has(/h8o1[a-o]\d+$/);
    await user.sees("#situation", "White to move");
    await user.click("o3");
    await user.sees("#situation", "Black wins");
  });
}
