//go:build unix

package main

import (
	"os"
	"syscall"
)

// keepOwner does what the user's rights allow. Without it, root would take a file
// away from its web server.
func keepOwner(file *os.File, like os.FileInfo) {
	if stat, ok := like.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(-1, int(stat.Gid))
		_ = file.Chown(int(stat.Uid), -1)
	}
}
