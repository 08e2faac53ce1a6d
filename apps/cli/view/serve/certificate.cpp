#include "cli/view/serve/certificate.h"

#include <memory>
#include <random>

#include <openssl/pem.h>
#include <openssl/x509v3.h>

namespace farfield::cli {
namespace {

std::string pemText(const auto& write) {
  const std::shared_ptr<BIO> memory(BIO_new(BIO_s_mem()), BIO_free);
  write(memory.get());
  char* text = nullptr;
  const long size = BIO_get_mem_data(memory.get(), &text);
  return {text, size_t(size)};
}

}  // namespace

Result<Certificate> selfSignedCertificate() {
  constexpr long kDay = 24L * 60 * 60;
  const std::shared_ptr<EVP_PKEY> key(EVP_EC_gen("P-256"), EVP_PKEY_free);
  const std::shared_ptr<X509> owned(X509_new(), X509_free);
  X509* certificate = owned.get();
  X509_set_version(certificate, X509_VERSION_3);
  // Firefox refuses a second certificate with the same issuer and serial number.
  ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), std::random_device()());
  X509_gmtime_adj(X509_getm_notBefore(certificate), -kDay);
  X509_gmtime_adj(X509_getm_notAfter(certificate), 30 * kDay);
  const std::shared_ptr<X509_NAME> name(X509_NAME_new(), X509_NAME_free);
  X509_NAME_add_entry_by_txt(name.get(), "CN", MBSTRING_ASC, reinterpret_cast<const uint8_t*>("farfield serve"), -1, -1,
                             0);
  X509_set_subject_name(certificate, name.get());
  X509_set_issuer_name(certificate, name.get());
  const std::shared_ptr<X509_EXTENSION> names(
      X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, "DNS:localhost,IP:127.0.0.1"), X509_EXTENSION_free);
  X509_add_ext(certificate, names.get(), -1);
  if (!key || X509_set_pubkey(certificate, key.get()) == 0 || X509_sign(certificate, key.get(), EVP_sha256()) == 0) {
    return fail("OpenSSL could not make a certificate. Give one with --cert and --key.");
  }
  const auto writeKey = [&](BIO* to) {
    PEM_write_bio_PrivateKey(to, key.get(), nullptr, nullptr, 0, nullptr, nullptr);
  };
  return Certificate{pemText([&](BIO* to) { PEM_write_bio_X509(to, certificate); }), pemText(writeKey)};
}

}  // namespace farfield::cli
