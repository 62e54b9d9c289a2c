package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// replaceFile writes a new file beside path and renames it into place, so that a
// server never reads half of it. A link is followed, and the mode is kept.
func replaceFile(path string, body []byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", path)
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".robotstxt-*")
	if err != nil {
		return err
	}
	keepOwner(temp, info)
	_, err = temp.Write(body)
	if err = errors.Join(err, temp.Chmod(info.Mode()), temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temp.Name()))
	}
	return nil
}
