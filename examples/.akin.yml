# These samples are alike on purpose. With this file, the project's settings do not apply here.
