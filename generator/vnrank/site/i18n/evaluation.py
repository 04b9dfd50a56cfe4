"""Readers' words for the rows and columns of the evaluation's tables. The rows that are rankings have their own."""

from vnrank.site.i18n.shared_labels import N_

ROWS = {
    "sciranking_blend": N_("SciRanking's blend"),
    "similar": N_("Similar titles, as shown"),
    "votes_alone": N_("Similar titles, from votes alone"),
    "next": N_("Play next, as shown"),
    "picks": N_("For you, as shown"),
    "interest_alone": N_("For you, without taste or series rules"),
    "taste": N_("Predicted vote, as shown"),
    "biases": N_("Title and reader biases"),
    "s1": N_("Surprise, titles alone"),
    "most_voted": N_("Most voted"),
    "cosine": N_("Cosine"),
    "cosine_tags": N_("Cosine, with tags"),
    "centred_cosine": N_("Centred cosine"),
    "jaccard": "Jaccard",
    "pearson": "Pearson",
    "svd": "SVD",
    "skipgram": "Skip-gram",
    "cbow": "CBOW",
    "pair": N_("Places gained by a 10, beside a 9 for the top title"),
    "copied": N_("Places gained by a 10, in copies of real lists"),
    "downvote": N_("Places lost by a top title that gets a 1"),
    "copied_down": N_("Places lost by a little-read top title to a 1, in copies of real lists"),
    "unvoted": N_("Rank reached by a title with no other votes"),
    "call_to_arms_up": N_("Places gained when real members add a 10 within a fortnight"),
    "call_to_arms_down": N_("Places lost by a little-read top title when they add a 1"),
    "patient": N_("Places gained when real members add a 10 over a year"),
    "new_accounts_pair": N_("New accounts, two votes each"),
    "new_accounts_copied": N_("New accounts, copied lists"),
    "old_accounts_pair": N_("Established accounts, two votes each"),
    "old_accounts_copied": N_("Established accounts, copied lists"),
    "burst": N_("The hit's real voters, within a fortnight"),
}

# A name, and what it measures.
COLUMNS = {
    "accuracy": (
        N_("Accuracy"),
        N_("Of two titles that a reader rated differently, how often it names their favourite."),
    ),
    "reliability": (N_("Reliability"), N_("How alike the two halves' rankings are, beyond what popularity explains.")),
    "top_overlap": (N_("Top 100 shared"), N_("How many titles are in the top 100 of both halves.")),
    "thin_in_top": (N_("Thinly voted in top 100"), N_("How many of its top 100 have under 100 votes.")),
    "popularity": (N_("Follows popularity"), N_("How far its order is that of the number of votes, from −1 to 1.")),
    "new_accounts": (N_("Strength, new accounts"), N_("Our ranking, when the accounts were made yesterday.")),
    "old_accounts": (
        N_("Strength, established accounts"),
        N_("Our ranking, when they have been in use for a month, or are real members'."),
    ),
    "vndb_formula": (N_("VNDB's formula"), N_("VNDB's average of the same votes, before any moderator steps in.")),
    "in_similar": (N_("Similar titles"), N_("How often the small title gets among the hit's ten similar titles.")),
    "in_next": (N_("Play next"), N_("How often it gets among the ten to play next.")),
    "in_picks": (N_("For you"), N_("How often it gets among the ten picks for someone who loved the hit.")),
    "recall": (N_("Recall"), N_("The share of the titles sought that are listed. Listing hits raises it.")),
    "hit_rate": (N_("Hit rate"), N_("The share of the titles of that next day that are in the top ten.")),
    "coverage": (N_("Coverage"), N_("The share of all titles that are listed anywhere.")),
    "top_share": (
        N_("Slots taken by hits"),
        N_("The share of places that go to the most-voted hundredth of the titles."),
    ),
    "hub": (
        N_("Most lists with one title"),
        N_("Of the lists of the 100 most-voted titles, the most that one title is in."),
    ),
    "analogy": (
        N_("Sequel analogies"),
        N_("How often the step from one first part to its sequel also works for another series."),
    ),
    "recall_liked": (N_("Recall of liked titles"), N_("The same, for titles above the reader's mean vote.")),
    "recall_disliked": (N_("Recall of disliked titles"), N_("The same, for titles over a point below it.")),
    "error": (N_("Error"), N_("How many points out of ten a prediction is off, as a root mean square.")),
    "own_preferences": (
        N_("Own preferences right"),
        N_("Of two titles that a reader rated differently, how often it names their favourite."),
    ),
    "within_range": (N_("Within the range"), N_("The share of votes that lie in the range shown.")),
    "ndcg": (
        N_("Agreement with people"),
        N_("How near a top ten is to the one that people's recommendations make (nDCG)."),
    ),
    "ndcg_thin": (N_("For lesser-known titles"), N_("The same, for the less-voted half of the titles.")),
    "recommended": (N_("Recommended by people"), N_("How many of a top ten someone had recommended.")),
}

HIGHER, LOWER = N_("Higher is better."), N_("Lower is better.")
NEAREST = N_("Nearest to %(target)s is best.")
