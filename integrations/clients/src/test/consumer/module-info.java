module shop {
  requires dev.millrace;
}
