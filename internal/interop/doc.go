// Package interop tests and measures the library against other projects. It is a
// module of its own, so that they stay out of users' module graphs.
package interop
