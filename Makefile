# Each target works alone on a fresh Debian machine with Rust. The first build compiles GMP and MPFR, and takes minutes.

CARGO ?= cargo

.PHONY: examples test snapshots install bench m4

examples: m4
	$(CARGO) run --release --locked -- check proofs/examples

# A changed snapshot fails, and none is written.
test: m4
	INSTA_UPDATE=no $(CARGO) test --locked --no-fail-fast

# Rewrites the snapshots. Read the diff before committing it.
snapshots: m4
	INSTA_UPDATE=always $(CARGO) test --locked --test proofs --test cli

install: m4
	$(CARGO) install --locked --path .

# `make bench FOLDERS="a b"` measures other proofs.
bench: m4
	$(CARGO) bench --locked --bench files -- $(FOLDERS)

# GMP's build needs m4. Another package source may fail to update while m4 is still to be had.
m4:
	@command -v m4 >/dev/null || { \
	  [ "$$(id -u)" = 0 ] && sudo= || sudo=sudo; \
	  command -v apt-get >/dev/null && echo "Installing m4, which the build of GMP needs." && \
	    { $$sudo apt-get update; $$sudo apt-get install -y m4; }; \
	} || { echo "error: the build needs m4. Install it with your package manager, and run make again." >&2; exit 1; }
