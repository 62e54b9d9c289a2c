// Package checks has no code. Its tests keep the imports one-way and the docs true.
package checks
