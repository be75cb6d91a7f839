# Each target works alone on a fresh Debian machine with Rust. The first build compiles GMP and MPFR, and takes minutes.

CARGO ?= cargo

.PHONY: examples test snapshots install bench bench-editor m4 sollya z3

examples: m4
	$(CARGO) run --release --locked -- check proofs/examples

# A changed snapshot fails, and none is written.
test: m4
	INSTA_UPDATE=no $(CARGO) test --locked --no-fail-fast

# Rewrites the snapshots and docs/library.md. Read the diff before committing it.
snapshots: m4
	INSTA_UPDATE=always $(CARGO) test --locked --test proofs --test cli --test library

install: m4
	$(CARGO) install --locked --path .

# `make bench FOLDERS="a b"` measures other proofs, and `make bench ROWS="T01 U05"` only some of the lemmas.
bench: m4 sollya z3
	$(CARGO) bench --locked --bench files -- $(FOLDERS)
	$(CARGO) bench --locked --bench lemmas -- $(ROWS)

bench-editor: m4
	$(CARGO) bench --locked --bench editor

# GMP's build needs m4, and the benchmark the others. One failing package source need not stop them.
m4 sollya z3:
	@command -v $@ >/dev/null || { \
	  [ "$$(id -u)" = 0 ] && sudo= || sudo=sudo; \
	  command -v apt-get >/dev/null && echo "Installing $@, which this target needs." && \
	    { $$sudo apt-get update; $$sudo apt-get install -y $@; }; \
	} || { echo "error: this target needs $@. Install it with your package manager, and run make again." >&2; exit 1; }
