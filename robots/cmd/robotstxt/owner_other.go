//go:build !unix

package main

import "os"

// keepOwner has nothing to do where a new file takes its directory's permissions.
func keepOwner(*os.File, os.FileInfo) {}
