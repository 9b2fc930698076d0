// Package atomicfile replaces files so that no reader, crash or full disk ever
// leaves half of one.
package atomicfile

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write makes data the content of the file at path. A file that already holds
// data is not touched. An existing file keeps its permissions, and a symbolic
// link keeps pointing at it.
func Write(path string, data []byte) error {
	if err := write(path, data); err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err // The path in it may be the temporary one.
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func write(path string, data []byte) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return replace(path, data, nil)
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return errors.New("it is not a regular file")
	}
	if old.Size() == int64(len(data)) {
		if content, err := os.ReadFile(path); err == nil && bytes.Equal(content, data) {
			return nil
		}
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return replace(target, data, old)
}

func replace(path string, data []byte, old fs.FileInfo) (err error) {
	// The leading dot hides the file from the go command. It is opened by hand
	// because os.CreateTemp would ignore the umask.
	temp := filepath.Join(filepath.Dir(path), ".btgen-"+rand.Text()+".tmp")
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			os.Remove(temp)
		}
	}()
	_, err = f.Write(data)
	if err == nil && old != nil {
		// Only a file that takes the place of another has anything to lose in a crash.
		err = errors.Join(f.Chmod(old.Mode().Perm()), f.Sync())
	}
	if err = errors.Join(err, f.Close()); err != nil {
		return err
	}
	return os.Rename(temp, path)
}
