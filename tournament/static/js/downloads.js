// WeChat on a phone saves no files and does not say why, so a download there says where it will work.
if (/MicroMessenger/.test(navigator.userAgent) && !/WindowsWechat|MacWechat/.test(navigator.userAgent)) {
  const advice = document.currentScript.dataset.advice;
  document.addEventListener("click", (event) => {
    if (!event.target.closest('a[download], a[href*=".xlsx"]')) return;
    event.preventDefault();
    alert(advice);
  });
}
