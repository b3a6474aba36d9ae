// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Storage/Storage.h"

#include "Solver/Core/Archive.h"
#include "Solver/Field/SourceModel.h"
#include "Solver/Model/Validation.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace multiscale
{
namespace
{

constexpr std::string_view Signature = "MSGRAPH";

struct Header
{
  std::uint32_t Format = 0;
  std::uint64_t Checksum = 0;
};

template <typename Archive>
void Fields(Archive& archive, Header& header)
{
  archive(header.Format, header.Checksum);
}

std::uint64_t Checksum(std::string_view bytes)
{
  return XXH64(bytes.data(), bytes.size(), 0);
}

Error Damaged(const char* fault)
{
  return Error("The saved model is damaged: ", fault, ". Open another copy, or fit it again.");
}

} // namespace

// The order of these fields is part of the format.
template <typename Archive>
void Fields(Archive& archive, Model& model)
{
  archive(model.Names, model.Positions, model.Geographic, model.TimeStep, model.TimeUnit,
    model.Mean, model.Scale, model.Logarithmic, model.Local, model.Global, model.Membership,
    model.Component, model.ComponentsDriveSites, model.Velocity);
}

namespace
{

/// Format 2 is format 1 and a list of one source model or none.
struct Body
{
  Model Dynamics;
  std::vector<SourceModel> Sources;
};

template <typename Archive>
void Fields(Archive& archive, Body& body)
{
  archive(body.Dynamics, body.Sources);
}

Model DecodeBody(std::string_view bytes, std::uint32_t format)
{
  if (format == 1)
  {
    return Unpack<Model>(bytes);
  }
  Body body = Unpack<Body>(bytes);
  if (!body.Sources.empty())
  {
    body.Dynamics.Sources = std::make_shared<const SourceModel>(std::move(body.Sources[0]));
  }
  return std::move(body.Dynamics);
}

} // namespace

Bytes EncodeModel(const Model& model)
{
  const Bytes body =
    Pack(Body{ model, model.Sources ? std::vector{ *model.Sources } : std::vector<SourceModel>() });
  return Bytes(Signature) + Pack(Header{ ModelFormat, Checksum(body) }) + body;
}

Model DecodeModel(std::string_view bytes)
{
  const std::size_t headerSize = Pack(Header{}).size();
  if (bytes.size() < Signature.size() + headerSize ||
    bytes.substr(0, Signature.size()) != Signature)
  {
    throw Damaged("it does not start as a model does");
  }
  const auto header = Unpack<Header>(bytes.substr(Signature.size(), headerSize));
  if (header.Format > ModelFormat)
  {
    throw Error("The saved model has format ", header.Format,
      ", and this plugin reads up to format ", ModelFormat,
      ". Install a newer MultiscaleGraph, or fit the model again.");
  }
  const std::string_view body = bytes.substr(Signature.size() + headerSize);
  if (header.Format == 0 || header.Checksum != Checksum(body))
  {
    throw Damaged("it was cut short or changed");
  }
  try
  {
    Model model = DecodeBody(body, header.Format);
    Validate(model);
    return model;
  }
  catch (const cereal::Exception& exception)
  {
    throw Damaged(exception.what());
  }
}

} // namespace multiscale
