// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "MultiscaleGraphRemotingModule.h" // For the export macro

#include <vtkPolyDataAlgorithm.h>

#include <string> // For the array's name

/// Turns a graph's lines into arrows whose width shows the gain, and its points into balls whose
/// colour shows the component. Sizes follow the spacing of the points, in whatever unit.
class MULTISCALEGRAPHREMOTING_EXPORT vtkGraphArrows : public vtkPolyDataAlgorithm
{
public:
  static vtkGraphArrows* New();
  vtkTypeMacro(vtkGraphArrows, vtkPolyDataAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Ports
  {
    ARROWS,  ///< With the graph's numeric arrays. Also the balls, if the input has vertices.
    BACKING, ///< The balls and all outlines, with colours as cell scalars. Cull its back faces.
    NAMES,   ///< Points with the Name of a site or a component, and the Offset to it.
    FACTS    ///< MapFacts, packed.
  };

  ///@{
  /// Factors on the automatic sizes.
  vtkSetClampMacro(ArrowWidth, double, 0.01, 100);
  vtkGetMacro(ArrowWidth, double);
  vtkSetClampMacro(SiteSize, double, 0, 100);
  vtkGetMacro(SiteSize, double);
  ///@}

  ///@{
  /// How many points get their name. They are spread over the graph.
  vtkSetClampMacro(NumberOfNames, int, 0, 10000);
  vtkGetMacro(NumberOfNames, int);
  ///@}

  /// The point array that gives the names. Where it is missing or blank, Site or the id does.
  vtkSetMacro(NameArray, std::string);

  /// Whether shapes in degrees are made for a view that narrows the longitudes.
  vtkSetMacro(TrueProportions, bool);

  vtkGraphArrows(const vtkGraphArrows&) = delete;
  void operator=(const vtkGraphArrows&) = delete;

protected:
  vtkGraphArrows();
  ~vtkGraphArrows() override = default;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestData(
    vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs) override;

private:
  double ArrowWidth = 1;
  double SiteSize = 1;
  int NumberOfNames = 32;
  std::string NameArray = "Site";
  bool TrueProportions = true;
};
