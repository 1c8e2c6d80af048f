"""Hypothesis strategies for names and rounds that are likely to break a match string."""

from hypothesis import strategies as st

awkward = st.sampled_from(',;\t"# RPSrps') | st.characters(exclude_categories=["Cc", "Cs"])
names = st.text(awkward, min_size=1).map(str.strip).filter(bool)
cells = st.text(awkward.filter(str.strip), min_size=2, max_size=2)
