"""Trains a forest and a single split on scikit-learn's breast cancer data, and saves what screening.bound reads.

It needs numpy, pandas and scikit-learn.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

# Both are settled before the data is looked at.
TRAINING_SIZE = 169
TREES = 25


def main() -> None:
    parts = train_test_split(*load_breast_cancer(return_X_y=True), train_size=TRAINING_SIZE, random_state=0)
    known, inputs, known_labels, labels = parts
    forest = RandomForestClassifier(TREES, random_state=0).fit(known, known_labels)
    stump = DecisionTreeClassifier(max_depth=1, random_state=0).fit(known, known_labels)

    folder = Path(__file__).parent
    wrong = np.column_stack([tree.predict(inputs) != labels for tree in forest.estimators_])
    np.savez_compressed(folder / "trees.npz", wrong=wrong, weight=np.exp(-20 * wrong.mean(axis=0)))
    examples = {
        "forest_right": forest.predict(inputs) == labels,
        "stump_right": stump.predict(inputs) == labels,
        "doubt": 1 - forest.predict_proba(inputs)[np.arange(len(labels)), labels],
    }
    pd.DataFrame(examples).to_csv(folder / "held_out.csv", index=False)


if __name__ == "__main__":
    main()
