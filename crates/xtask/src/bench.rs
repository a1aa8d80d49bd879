pub fn size(_: &xshell::Shell) -> anyhow::Result<()> {
    anyhow::bail!("x")
}
pub fn run(_: &xshell::Shell, _: &[&str]) -> anyhow::Result<()> {
    anyhow::bail!("x")
}
